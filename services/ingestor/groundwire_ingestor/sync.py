"""One pass over a source: store what is new, and remove what a complete listing no longer holds."""

import asyncio
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from uuid import UUID

import structlog
from sqlalchemy import select
from sqlalchemy.orm import Session

from groundwire_common.clock import Clock
from groundwire_common.errors import NotFoundError
from groundwire_common.records.database import Database
from groundwire_common.records.documents import (
    IS_PRESENT,
    Outcome,
    document_id,
    prepare,
    remove_documents,
    store_failure,
    store_version,
)
from groundwire_common.records.leases import HeldLease
from groundwire_common.records.tables.documents import Document
from groundwire_common.records.tables.sources import Source
from groundwire_ingestor.connectors.protocol import Connector, Fetched, Unchanged, Unreadable

log = structlog.get_logger()

_BATCH = 64
_BATCH_SECONDS = 0.25


@dataclass
class Tally:
    """Filled as a sync goes, so that it can be watched, and read after a failure."""

    counts: Counter[Outcome] = field(default_factory=Counter)


async def sync_documents(
    db: Database, source: Source, connector: Connector, held: HeldLease, tally: Tally, clock: Clock
) -> None:
    """Raises if the listing breaks off, having stored what came before and removed nothing."""
    unseen = await db.read(_fingerprints, source.id)

    async def known(external_id: str) -> str | None:
        return unseen.get(document_id(source.id, external_id))

    batch: list[Fetched | Unreadable] = []

    async def flush() -> None:
        items, batch[:] = batch[:], []
        if items:
            prepared = await asyncio.to_thread(_prepared, items, source)
            tally.counts.update(await db.write(_store, source.id, prepared, held))

    flushed_at = time.monotonic()
    try:
        async for item in connector.read(known):
            unseen.pop(document_id(source.id, item.external_id), None)
            if isinstance(item, Unchanged):
                tally.counts[Outcome.UNCHANGED] += 1
                continue
            batch.append(item)
            if len(batch) >= _BATCH or time.monotonic() - flushed_at > _BATCH_SECONDS:
                await flush()
                flushed_at = time.monotonic()
    finally:
        await flush()

    gone = list(unseen)
    for start in range(0, len(gone), _BATCH):
        ids = gone[start : start + _BATCH]
        tally.counts[Outcome.REMOVED] += await db.write(_remove, source.id, ids, held, clock)


def _fingerprints(tx: Session, source_id: UUID) -> dict[UUID, str | None]:
    stored = select(Document.id, Document.fingerprint)
    return dict(tx.execute(stored.where(Document.source_id == source_id, IS_PRESENT)).all())


def _prepared(items: Sequence[Fetched | Unreadable], source: Source) -> list[Fetched | Unreadable]:
    return [
        replace(item, document=prepare(item.document, source))
        if isinstance(item, Fetched)
        else item
        for item in items
    ]


def _source_under_lease(tx: Session, source_id: UUID, held: HeldLease) -> Source:
    held.renew(tx)
    # The lock keeps a deletion of the source from passing these documents by.
    if source := tx.get(Source, source_id, with_for_update={"read": True}):
        return source
    raise NotFoundError("source", source_id)


def _store(
    tx: Session, source_id: UUID, items: Sequence[Fetched | Unreadable], held: HeldLease
) -> list[Outcome]:
    source = _source_under_lease(tx, source_id, held)
    outcomes = []
    for item in sorted(items, key=lambda item: document_id(source_id, item.external_id)):
        if isinstance(item, Unreadable):
            store_failure(tx, source, item.external_id, item.reason)
            log.info("document.failed", external_id=item.external_id, reason=item.reason)
            outcomes.append(Outcome.FAILED)
        else:
            outcomes.append(
                store_version(tx, source, item.external_id, item.document, item.fingerprint)
            )
    return outcomes


def _remove(tx: Session, source_id: UUID, ids: list[UUID], held: HeldLease, clock: Clock) -> int:
    source = _source_under_lease(tx, source_id, held)
    return remove_documents(tx, ids, clock(), is_watched=source.is_watched)
