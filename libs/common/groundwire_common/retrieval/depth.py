"""How far down the candidates the cross-encoder reads, which is most of a search's time."""

from collections.abc import Sequence

from groundwire_common.retrieval.scoring import Evidence

# How far its promise may lie behind the leader's, for a candidate to be read.
_REACH = 0.5
_REACH_FOR_RIVALS = 3.0
# The less the leader convinces, the further one must look.
_FAIR_LOGIT = 2.0
_REACH_A_LOGIT = 0.2
# One of the first two is often convincing enough to settle it.
_READ_FIRST = 2


def worth_reading(candidates: Sequence[Evidence], read: int, *, wants_rivals: bool) -> int:
    """How many more to read, of candidates in order of promise whose first `read` have been."""
    if read >= len(candidates):
        return 0
    leader = max(candidates[:read], key=lambda each: each.score, default=candidates[0])
    doubt = 0 if leader.rerank is None else _REACH_A_LOGIT * (_FAIR_LOGIT - leader.rerank)
    reach = _REACH_FOR_RIVALS + max(doubt, 0) if wants_rivals else _REACH + doubt
    within = sum(each.promise >= leader.promise - reach for each in candidates[read:])
    return within if read or wants_rivals else min(within, _READ_FIRST)
