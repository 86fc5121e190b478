"""What a head sees of a text: its meaning, from the encoder, and its spelling, as n-grams."""

import asyncio
import html
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from groundwire_common.models.interfaces import Encoder, Vectors
from groundwire_common.text.cleaning import fold, one_line

Floats = NDArray[np.float64]

BUCKETS = 2**16
NGRAM_LENGTHS = range(2, 6)
# More than fills the encoder's window, and bounds the work for a post of any length.
CHARACTERS_READ = 2000

_HANDLE = re.compile(r"(?<!\w)@\w+(?:\.\w+)*")
_LINK = re.compile(r"\b(?:https?://|www\.)\S+", re.IGNORECASE)
_HANDLES_IN_A_ROW = re.compile(r"@user(?: @user)+")


def normalise(text: str) -> str:
    """Write a post as the examples are written: who is named, and which link, says nothing."""
    text = one_line(html.unescape(text[:CHARACTERS_READ]))
    text = _HANDLE.sub("@user", _LINK.sub("http", text))
    return _HANDLES_IN_A_ROW.sub("@user", text)


@dataclass(frozen=True)
class Features:
    vector: Vectors
    ngrams: NDArray[np.uint16]
    """The hash buckets of its character n-grams, each once."""


async def features_of(encoder: Encoder, texts: Sequence[str]) -> list[Features]:
    posts = await asyncio.to_thread(lambda: [normalise(text) for text in texts])
    vectors = await encoder.embed_queries(posts)
    return await asyncio.to_thread(lambda: list(map(Features, vectors, map(_ngrams, posts))))


def _ngrams(text: str) -> NDArray[np.uint16]:
    buckets = {
        zlib.crc32(word[start : start + length].encode()) % BUCKETS
        for word in (f" {word} " for word in fold(text).split())
        for length in NGRAM_LENGTHS
        for start in range(len(word) - length + 1)
    }
    return np.array(sorted(buckets), np.uint16)


def rarity_of_ngrams(texts: Sequence[Features]) -> Floats:
    """Inverse document frequency; zero for a bucket that no text fills."""
    counts = np.bincount(np.concatenate([text.ngrams for text in texts]), minlength=BUCKETS)
    return np.where(counts, 1 + np.log((1 + len(texts)) / (1 + counts)), 0)


@dataclass(frozen=True)
class FeatureMatrix:
    """A row for each text: its vector, then its sparse n-grams, each part of unit length."""

    vectors: Floats
    rows: NDArray[np.intp]
    buckets: NDArray[np.intp]
    values: Floats

    @classmethod
    def of(cls, texts: Sequence[Features], rarity: Floats) -> Self:
        rows = np.repeat(np.arange(len(texts)), [len(text.ngrams) for text in texts])
        buckets = np.concatenate([text.ngrams for text in texts], dtype=np.intp)
        known = rarity[buckets] > 0
        rows, buckets = rows[known], buckets[known]
        lengths = np.sqrt(np.bincount(rows, rarity[buckets] ** 2))
        vectors = np.array([text.vector for text in texts], np.float64)
        return cls(vectors, rows, buckets, rarity[buckets] / lengths[rows])

    def times(self, weights: Floats) -> Floats:
        dense, sparse = weights[:-BUCKETS], weights[-BUCKETS:]
        spelling = np.bincount(self.rows, self.values * sparse[self.buckets], len(self.vectors))
        return np.asarray(np.einsum("td,d->t", self.vectors, dense) + spelling)

    def transposed_times(self, per_text: Floats) -> Floats:
        spelling = np.bincount(self.buckets, self.values * per_text[self.rows], BUCKETS)
        return np.concatenate([np.einsum("td,t->d", self.vectors, per_text), spelling])
