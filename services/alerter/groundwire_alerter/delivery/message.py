"""A message as every channel receives it: plain text in a structure, with nothing escaped yet."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from groundwire_common.errors import GroundwireError
from groundwire_common.records.tables.alerts import Priority


@dataclass(frozen=True)
class Link:
    label: str
    url: str


@dataclass(frozen=True)
class Difference:
    heading: str
    link: Link | None
    sides: Sequence[tuple[str, str]]
    """Before and after, each with its name. One is missing if the sentence came or went."""


@dataclass(frozen=True)
class Entry:
    """One alert of a group, or one source of a digest."""

    title: str
    text: str
    link: Link | None = None


@dataclass(frozen=True)
class Message:
    title: str
    priority: Priority | None = None
    excerpt: str = ""
    lead: str = ""
    text: str = ""
    differences: Sequence[Difference] = ()
    entries: Sequence[Entry] = ()
    more: str = ""
    facts: Sequence[tuple[str, str]] = ()
    links: Sequence[Link] = ()

    @property
    def summary(self) -> str:
        """For where the rest is not seen: a subject line, or a notification."""
        return f"{self.title}: {self.excerpt}" if self.excerpt else self.title


MOST_DIFFERENCES = 6
MOST_ENTRIES = 15


class Channel(Protocol):
    name: str

    async def send(self, message: Message) -> None:
        """Raises OutageError, ChannelRefusedError or MessageRejectedError."""


class ChannelRefusedError(GroundwireError):
    """The channel takes no message until somebody mends it or its setting."""


class MessageRejectedError(GroundwireError):
    """The channel works, but will never take this message."""
