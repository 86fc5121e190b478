"""Types for text that users send: trimmed, bounded, and safe to store in either database."""

import re
from typing import Annotated

from pydantic import AfterValidator, StringConstraints

_NUL_OR_SURROGATE = re.compile(r"[\x00\ud800-\udfff]")


def _refuse_unstorable(text: str) -> str:
    if _NUL_OR_SURROGATE.search(text):
        raise ValueError("must not hold a NUL or a lone surrogate")
    return text


_Storable = AfterValidator(_refuse_unstorable)


def _trimmed(longest: int) -> StringConstraints:
    return StringConstraints(strip_whitespace=True, min_length=1, max_length=longest)


Label = Annotated[str, _trimmed(255), _Storable]
Question = Annotated[str, _trimmed(2000), _Storable]
LongText = Annotated[str, _trimmed(10_000), _Storable]
FileName = Annotated[str, StringConstraints(min_length=1, max_length=4096), _Storable]
"""Not trimmed: a space at its start makes it another file's."""
