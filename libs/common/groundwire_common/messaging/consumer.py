"""One consumer loop for every transport: wait out an outage, set a bad message aside."""

import asyncio
import contextlib
import itertools
import random
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

import structlog
from prometheus_client import Counter, Histogram
from pydantic import ValidationError

from groundwire_common.errors import ConfigurationError, GroundwireError, OutageError, describe
from groundwire_common.events import Event
from groundwire_common.logs import correlated
from groundwire_common.messaging.dead_letters import note_fault, set_aside
from groundwire_common.messaging.subscription import Feed, Message, Subscription, Transport
from groundwire_common.records.database import Database
from groundwire_common.tracing import handling

T = TypeVar("T")
log = structlog.get_logger()

ATTEMPTS = 3
_FIRST_WAIT, _LONGEST_WAIT = 0.25, 15.0

_EVENTS = Counter("groundwire_events", "Events by their outcome.", ["group", "outcome"])
_SECONDS = Histogram("groundwire_handler_seconds", "Time to handle one batch.", ["group"])


class Consumer:
    def __init__(self, subscription: Subscription[Any], transport: Transport, db: Database) -> None:
        self._subscription = subscription
        self._transport = transport
        self._db = db
        self._types = {event.topic: event for event in subscription.events}
        self.group = subscription.group
        self.subscribed = asyncio.Event()
        """Set once this consumer has caught up and can miss no new event."""

    async def run(self, stopping: asyncio.Event) -> None:
        """Consume until `stopping` is set and the batch in hand is done.

        Raises if a message can be neither handled nor set aside, leaving it uncommitted.
        """

        async def consume() -> None:
            async with self._transport.feed(self._subscription) as feed:
                if self._subscription.on_subscribed:
                    await self._subscription.on_subscribed()
                self.subscribed.set()
                while not stopping.is_set():
                    await self._handle_next(feed)

        with structlog.contextvars.bound_contextvars(group=self.group):
            await self._through_outages(consume)

    async def _handle_next(self, feed: Feed) -> None:
        if not (messages := await feed.poll()):
            return
        async with feed.handling():
            decoded = []
            for message in messages:
                try:
                    decoded.append((message, self._decode(message)))
                except (GroundwireError, ValidationError) as error:
                    with correlated():
                        await self._set_aside(message, None, error)
            if len(decoded) > 1 and not await self._attempt([event for _, event in decoded]):
                return
            for message, event in decoded:
                await self._handle_alone(message, event)

    def _decode(self, message: Message) -> Event:
        if message.fault or message.payload is None:
            raise GroundwireError(message.fault or "the record has no value")
        event: Event = self._types[message.topic].model_validate_json(message.payload)
        return event

    async def _handle_alone(self, message: Message, event: Event) -> None:
        with correlated(event.correlation_id):
            for attempt in range(ATTEMPTS):
                if not (error := await self._attempt([event])):
                    return
                if attempt == ATTEMPTS - 1:
                    await self._set_aside(message, event, error)
                else:
                    await asyncio.sleep(_wait(attempt))

    async def _attempt(self, events: Sequence[Event]) -> Exception | None:
        causes = {event.correlation_id for event in events}
        with correlated(causes.pop() if len(causes) == 1 else None):
            try:
                with _SECONDS.labels(self.group).time(), handling(self.group, events) as traced:
                    await self._through_outages(lambda: self._subscription.handle(traced))
            except ConfigurationError:
                # No message is to blame, so none is set aside.
                raise
            except Exception as error:
                await self._report("event.failed", error)
                return error
        _EVENTS.labels(self.group, "handled").inc(len(events))
        return None

    async def _set_aside(self, message: Message, event: Event | None, error: Exception) -> None:
        reason = describe(error)
        await self._through_outages(
            lambda: self._db.write(set_aside, self._subscription, message, event, reason)
        )
        _EVENTS.labels(self.group, "dead_lettered").inc()
        log.error("event.set_aside", topic=message.topic, position=message.position, error=reason)

    async def _through_outages(self, work: Callable[[], Awaitable[T]]) -> T:
        for attempt in itertools.count():
            try:
                return await work()
            except OutageError as outage:
                await self._report("consumer.waiting", outage)
                await asyncio.sleep(outage.retry_after or _wait(attempt))
        raise AssertionError("unreachable")

    async def _report(self, what: str, error: Exception) -> None:
        log.warning(what, error=describe(error), exc_info=_unexpected(error))
        with contextlib.suppress(OutageError):
            await self._db.write(note_fault, self.group, describe(error))


def _unexpected(error: Exception) -> Exception | None:
    return None if isinstance(error, GroundwireError | ValidationError) else error


def _wait(attempt: int) -> float:
    return min(_FIRST_WAIT * 2.0 ** min(attempt, 10), _LONGEST_WAIT) * random.uniform(0.75, 1.25)
