"""Wires the social-listener."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from functools import partial

from groundwire_common.models.selection import local_encoder
from groundwire_common.runtime.parts import Parts
from groundwire_common.runtime.service import Job, Service
from groundwire_common.text.language import detect_language
from groundwire_social_listener.polling import open_poller
from groundwire_social_listener.replies.drafting import Drafter

_A_DAY = 86_400


@contextlib.asynccontextmanager
async def open_service(parts: Parts) -> AsyncIterator[Service]:
    async with open_poller(parts) as poller, contextlib.aclosing(Drafter(parts)) as drafter:
        jobs = [poller.job("mentions.poll")]
        if parts.settings.twitter_bearer_token or parts.settings.facebook_access_token:
            jobs.append(Job("classifier.warm", partial(_warm_up, parts), _A_DAY))
        yield Service([*parts.reader_subscriptions, drafter.subscription], jobs)


async def _warm_up(parts: Parts) -> None:
    """Load the models now, so that the first complaint does not wait for them."""
    await asyncio.to_thread(detect_language, "warm up")
    await local_encoder(parts.settings).embed_queries(["warm up"])
