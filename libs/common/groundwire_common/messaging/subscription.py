"""What a service asks of messaging, and what a transport gives it."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from sqlalchemy.orm import Session

from groundwire_common.events import Event

E = TypeVar("E", bound=Event)


@dataclass(frozen=True)
class Subscription(Generic[E]):
    """A consumer group. Its handler sees each event at least once, and raises to fail."""

    group: str
    events: tuple[type[E], ...]
    handle: Callable[[Sequence[E]], Awaitable[None]]
    batch_size: int = 1
    """The most events in one call. A batch that fails is handled again, event by event.

    A handler of batches publishes within `tracing.caused_by(event)`.
    """
    is_broadcast: bool = False
    """Every process reads every event, from the moment that it starts."""
    on_subscribed: Callable[[], Awaitable[None]] | None = None
    """Catches up from SQL, once no later event can be missed."""
    on_dead_letter: Callable[[Session, E, str], None] | None = None
    """Records the failure on its subject, in the dead letter's transaction."""

    @property
    def topics(self) -> list[str]:
        return [event.topic for event in self.events]


def each(handler: Callable[[E], Awaitable[object]]) -> Callable[[Sequence[E]], Awaitable[None]]:
    """Adapt a handler of one event."""

    async def handle(events: Sequence[E]) -> None:
        for event in events:
            await handler(event)

    return handle


@dataclass(frozen=True)
class Message:
    """A record as the transport holds it, which may be anything at all."""

    topic: str
    key: str
    payload: bytes | None
    position: str
    fault: str | None = None
    """Why the transport already knows that this is no event."""


class Feed(Protocol):
    async def poll(self) -> Sequence[Message]:
        """The next batch, or nothing after a short wait."""

    def handling(self) -> AbstractAsyncContextManager[None]:
        """Wraps the work on the last batch, and commits the batch if that work ends well."""


class Transport(Protocol):
    def feed(self, subscription: Subscription[Any]) -> AbstractAsyncContextManager[Feed]:
        """Entering it subscribes. It raises OutageError where a new one may do better."""
