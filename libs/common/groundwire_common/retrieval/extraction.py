"""Chooses the quotes that answer a question, with no language model."""

import asyncio
from collections.abc import Sequence

from groundwire_common.models.interfaces import Reranker
from groundwire_common.retrieval.hits import Hit
from groundwire_common.retrieval.quotes import STANDS_ALONE, Quote, quote_hit
from groundwire_common.text.terms import words

# A passage or a quote this far below the best is on the subject, but adds nothing to the answer.
_FAR_BEHIND = 0.2
_LOGITS_BEHIND = 3.0
_SHARED_WORDS_OF_A_REPEAT = 0.8


def answering_hits(hits: Sequence[Hit], threshold: float) -> list[Hit]:
    """Those that are likely to hold the answer, in the same order. None means: decline."""
    return [hit for hit in hits if hit.evidence.answerability >= threshold]


async def extract(
    question: str,
    hits: Sequence[Hit],
    reranker: Reranker,
    most: int = 3,
    others: Sequence[Hit] = (),
) -> list[tuple[Hit, Quote]]:
    """A quote from each of the first few hits, less any that repeats an earlier one.

    One of the `others` is quoted too, if the first quote breaks off where that one goes on.
    """
    close = [hit for hit in hits if hit.score >= hits[0].score - _FAR_BEHIND][:most]
    quotes = await asyncio.gather(*(quote_hit(question, hit, reranker) for hit in close))
    quoted = list(zip(close, quotes, strict=True))
    if quoted and (sequel := _sequel(*quoted[0], others)):
        rest = await quote_hit(question, sequel, reranker)
        quoted.insert(1 + sum(each.logit > rest.logit for each in quotes[1:]), (sequel, rest))
    chosen: list[tuple[Hit, Quote]] = []
    said: set[str] = set()
    for hit, quote in quoted:
        its_words = set(words(quote.text, hit.language))
        is_new = len(its_words & said) < _SHARED_WORDS_OF_A_REPEAT * len(its_words)
        is_new = is_new and not any(earlier.text in quote.text for _, earlier in chosen)
        if not chosen or (is_new and quote.logit > quotes[0].logit - _LOGITS_BEHIND):
            chosen.append((hit, quote))
            said |= its_words
    return chosen[:most]


def _sequel(hit: Hit, quote: Quote, others: Sequence[Hit]) -> Hit | None:
    def goes_on(other: Hit) -> bool:
        is_later = other.chunk.position > hit.chunk.position
        touches = str.endswith if is_later else str.startswith
        return hit.chunk.adjoins(other.chunk) and touches(hit.chunk.content, quote.text)

    return next(filter(goes_on, others), None) if quote.logit < STANDS_ALONE else None
