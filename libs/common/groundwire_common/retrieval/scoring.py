"""How keyword, dense and reranker evidence becomes one score."""

import math
from dataclasses import dataclass

_UNREAD_LOGIT = -8.0
_USUAL_COSINE = 0.4
# Across languages only names and numbers can match, and the rest is noise.
_FOREIGN_KEYWORD_WEIGHT = 0.6


@dataclass(frozen=True)
class Evidence:
    """What is known of one chunk for one query. None of it depends on the other hits."""

    keyword: float
    """BM25, over the root of the query's number of terms."""
    dense: float | None
    """Cosine. None while the chunk or the query has no vector."""
    is_foreign: bool
    is_exact: bool = False
    rerank: float | None = None
    """The cross-encoder's logit, if it read the chunk."""

    @property
    def first_stage(self) -> float:
        keyword = self.keyword * (_FOREIGN_KEYWORD_WEIGHT if self.is_foreign else 1)
        return 0.5 * keyword + 6 * (_USUAL_COSINE if self.dense is None else self.dense) - 5

    @property
    def score(self) -> float:
        if self.is_exact:
            return 1.0
        logit = _UNREAD_LOGIT if self.rerank is None else max(self.rerank, _UNREAD_LOGIT)
        return min(sigmoid(0.4 * (logit + 0.6 * self.first_stage)), 0.9999)

    @property
    def answerability(self) -> float:
        """How likely the chunk is to answer the query, and not only to be on its subject."""
        if self.is_exact:
            return 1.0
        return 0.0 if self.rerank is None else sigmoid(self.rerank + 0.5 * self.first_stage + 0.8)


def sigmoid(logit: float) -> float:
    return 0.5 * (1 + math.tanh(logit / 2))
