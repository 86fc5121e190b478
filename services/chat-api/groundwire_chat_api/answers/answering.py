"""Decides what kind of reply a message gets, and makes it."""

from collections.abc import AsyncGenerator

from groundwire_chat_api.answers.contracts import Outcome
from groundwire_chat_api.answers.drafts import Ending, Inquiry, Piece
from groundwire_chat_api.answers.layout import quotations
from groundwire_chat_api.answers.passages import Passage, citations
from groundwire_chat_api.answers.wording import wording
from groundwire_common.retrieval.extraction import answering_hits, extract
from groundwire_common.retrieval.search import Query
from groundwire_common.runtime.parts import Parts


class Answerer:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts

    async def aclose(self) -> None:
        pass

    async def pieces(self, inquiry: Inquiry, *, is_live: bool) -> AsyncGenerator[Piece]:
        parts = self._parts
        hits = await parts.retriever.search(Query(inquiry.text, filters=inquiry.filters))
        hits = answering_hits(hits, parts.settings.answer_threshold)
        found = await extract(inquiry.text, hits, parts.reranker)
        quoted = [(Passage.of_hit(hit, parts.clock()), quote) for hit, quote in found]
        yield quotations(quoted, inquiry.language) or wording(inquiry.language).not_covered
        outcome = Outcome.ANSWERED if quoted else Outcome.DECLINED
        yield Ending(outcome, citations(quoted, inquiry.answer_id))
