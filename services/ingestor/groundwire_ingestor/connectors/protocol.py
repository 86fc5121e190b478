"""What a connector yields. Hashing, storage and removal belong to the sync."""

from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from typing import Protocol

from groundwire_common.documents.structure import ParsedDocument


@dataclass(frozen=True)
class Fetched:
    external_id: str
    document: ParsedDocument
    fingerprint: str | None = None
    """Lets the next sync see, without reading the document, that it has not changed."""


@dataclass(frozen=True)
class Unchanged:
    external_id: str


@dataclass(frozen=True)
class Unreadable:
    """The document still exists, so whatever was stored of it stays."""

    external_id: str
    reason: str


Item = Fetched | Unchanged | Unreadable

KnownFingerprint = Callable[[str], Awaitable[str | None]]
"""The fingerprint stored for an external id, or None if that document must be read."""


class Connector(Protocol):
    def read(self, known: KnownFingerprint) -> AsyncIterator[Item]:
        """Yield all that the source holds, and raise if the listing breaks off.

        Only a pass that ends cleanly marks documents gone.
        """
