"""Wires the social-listener."""

import contextlib
from collections.abc import AsyncIterator

from groundwire_common.runtime.parts import Parts
from groundwire_common.runtime.service import Service
from groundwire_social_listener.polling import open_poller
from groundwire_social_listener.replies.drafting import Drafter


@contextlib.asynccontextmanager
async def open_service(parts: Parts) -> AsyncIterator[Service]:
    async with open_poller(parts) as poller, contextlib.aclosing(Drafter(parts)) as drafter:
        yield Service(
            subscriptions=[*parts.reader_subscriptions, drafter.subscription],
            jobs=[poller.job("mentions.poll")],
        )
