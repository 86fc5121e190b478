"""Storing and reviewing mentions."""

from collections.abc import Set
from datetime import datetime
from uuid import UUID

from sqlalchemy import select
from sqlalchemy.orm import Session

from groundwire_common.errors import NotFoundError
from groundwire_common.events import MentionClassified
from groundwire_common.ids import derived_id
from groundwire_common.mentions import Sentiment
from groundwire_common.records.outbox import publish
from groundwire_common.records.statements import add_if_absent
from groundwire_common.records.tables.mentions import Mention


def mention_id(platform: str, external_id: str) -> UUID:
    return derived_id("mention", platform, external_id)


def store_mention(tx: Session, mention: Mention) -> bool:
    """Store and announce a classified mention, giving it its id. A repeat does nothing."""
    mention.id = mention_id(mention.platform, mention.external_id)
    mention.model_sentiment = mention.sentiment
    is_new = add_if_absent(tx, mention)
    if is_new:
        publish(tx, MentionClassified(mention_id=mention.id, sentiment=mention.sentiment))
    return is_new


def get_mention(tx: Session, mention_id: UUID, *, for_update: bool = False) -> Mention:
    mention = tx.get(Mention, mention_id, with_for_update=for_update)
    if mention is None:
        raise NotFoundError("mention", mention_id)
    return mention


def review_mention(
    tx: Session, mention_id: UUID, by: str, now: datetime, sentiment: Sentiment | None = None
) -> Mention:
    """The first review stands, unless a later one corrects the label, which is announced anew."""
    mention = get_mention(tx, mention_id, for_update=True)
    is_corrected = sentiment not in (None, mention.sentiment)
    if is_corrected or mention.reviewed_at is None:
        mention.reviewed_at, mention.reviewed_by = now, by
    if sentiment and is_corrected:
        mention.sentiment = sentiment
        _redraft(tx, mention)
    return mention


def redraft_citing(tx: Session, document_ids: Set[UUID]) -> None:
    """Replace each drafted reply that draws on one of these documents."""
    drafts = select(Mention.id, Mention.citations).where(Mention.suggested_response.is_not(None))
    for id, citations in tx.execute(drafts.order_by(Mention.id)).all():
        if any(citation.document_id in document_ids for citation in citations):
            _redraft(tx, get_mention(tx, id, for_update=True))


def _redraft(tx: Session, mention: Mention) -> None:
    mention.suggested_response, mention.citations = None, []
    publish(tx, MentionClassified(mention_id=mention.id, sentiment=mention.sentiment))
