"""How far down the candidates the cross-encoder reads, which is most of a search's time."""

from collections.abc import Sequence

from groundwire_common.retrieval.scoring import Evidence

# How far its promise may lie behind the leader's, for a candidate to be read.
_REACH = 0.5
_REACH_FOR_RIVALS = 3.0
# The less the leader convinces, the further one must look.
_CONVINCING_LOGIT = 2.0
_REACH_A_LOGIT = 0.2


def worth_reading(candidates: Sequence[Evidence], read: int, *, wants_rivals: bool) -> int:
    """How many more to read, of candidates in order of promise whose first `read` have been."""
    if read >= len(candidates):
        return 0
    leader = max(candidates[:read], key=lambda each: each.score, default=candidates[0])
    doubt = 0 if leader.rerank is None else max(_CONVINCING_LOGIT - leader.rerank, 0)
    floor = leader.promise - (_REACH_FOR_RIVALS if wants_rivals else _REACH)
    floor -= _REACH_A_LOGIT * doubt
    return sum(each.promise >= floor for each in candidates[read:])
