"""What the rest of Groundwire asks of a model. Each loads on first use, off the event loop."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
"""One row of unit length for each text."""


class TokenCounter(Protocol):
    @property
    def window(self) -> int:
        """The tokens of a passage that the model reads, less its own markers and prompt."""

    def token_ends(self, text: str) -> list[int]:
        """The character offset at which each token of `text` ends."""


class Encoder(Protocol):
    @property
    def name(self) -> str:
        """Stored with each vector. Two encoders of one name give the same vectors."""

    async def dimensions(self) -> int: ...

    async def token_counter(self) -> TokenCounter:
        """Needs neither the weights nor the endpoint, so chunking never waits for them."""

    async def embed_passages(self, texts: Sequence[str]) -> Vectors:
        """Bulk work, which gives way to queries between its batches."""

    async def embed_queries(self, texts: Sequence[str]) -> Vectors:
        """Work that somebody is waiting for."""


class Reranker(Protocol):
    async def logits(self, query: str, passages: Sequence[str]) -> list[float]:
        """How well each passage answers the query; above 0, more likely than not."""
