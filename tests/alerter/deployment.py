"""The listener, the alerter and gateways as processes, between stand-ins for X and Slack."""

import asyncio
import contextlib
import json
import time
from dataclasses import dataclass

import httpx

from groundwire_common.settings import Settings
from tests.support.gateway import raw_socket
from tests.support.processes import wait_for
from tests.support.slack_stand_in import SlackStandIn, slack_stand_in
from tests.support.system import ADMIN, eventually
from tests.support.x_stand_in import XStandIn, x_stand_in

COMPLAINT = "I paid three weeks ago and nobody answers my emails. Terrible service, refund me."
_CONFIG = {"platform": "twitter", "accounts": ["VisaHelp"], "schedule": "0 0 1 1 *"}


@dataclass
class Deployment:
    x: XStandIn
    slack: SlackStandIn
    settings: Settings
    client: httpx.AsyncClient
    source: str
    heard: list
    """For each gateway, every `newAlert` so far with its time.monotonic()."""

    async def poll(self):
        (await self.client.post(f"{self.source}/sync")).raise_for_status()


@contextlib.asynccontextmanager
async def deployed(groundwire, smtp_url, *, gateways=1):
    """Give it a `groundwire` on Kafka. The first poll, of one old complaint, is then over."""
    async with contextlib.AsyncExitStack() as stack:
        x, slack = stack.enter_context(x_stand_in()), stack.enter_context(slack_stand_in())
        email = {"SMTP_URL": smtp_url, "ALERT_EMAIL_TO": "staff@example.org"}
        environment = groundwire.environment = (
            groundwire.environment | x.environment | slack.environment | email
        )
        started = [groundwire.start("run", n, wait=False) for n in ("alerter", "social-listener")]
        started += [groundwire.start("run", "chat-api", wait=False) for _ in range(gateways)]
        for each in started:
            wait_for(each.is_ready, seconds=300)
        client = await stack.enter_async_context(
            httpx.AsyncClient(base_url=f"{started[2].url}/api/v1", headers=ADMIN, timeout=120)
        )
        heard = [await stack.enter_async_context(_hearing(each)) for each in started[2:]]

        async def has_backlog():
            return all(heard)

        x.mention("VisaHelp", "Your app lost my documents and support never replied. Awful.")
        source = {"name": "X", "type": "SOCIAL", "config": _CONFIG}
        created = (await client.post("/sources", json=source)).raise_for_status().json()
        await eventually(has_backlog)
        settings = Settings(
            database_url=environment["DATABASE_URL"],
            kafka_bootstrap_servers=environment["KAFKA_BOOTSTRAP_SERVERS"],
            kafka_prefix=environment["GROUNDWIRE_KAFKA_PREFIX"],
        )
        yield Deployment(x, slack, settings, client, f"/sources/{created['id']}", heard)


@contextlib.asynccontextmanager
async def _hearing(gateway):
    heard = []

    async def listen(socket):
        async for message in socket:
            if data := json.loads(message).get("payload", {}).get("data"):
                heard.append((data["newAlert"], time.monotonic()))

    async with raw_socket(gateway, ADMIN, ping_interval=None) as socket:
        query = {"query": "subscription { newAlert { id type content } }"}
        await socket.send(json.dumps({"id": "1", "type": "subscribe", "payload": query}))
        listening = asyncio.create_task(listen(socket))
        try:
            yield heard
        finally:
            listening.cancel()
