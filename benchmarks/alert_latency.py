"""From the poll that fetches a complaint to its email, its Slack post and its `newAlert`.

    python -m benchmarks.alert_latency [--complaints N] [--servers DIR]

Kafka, PostgreSQL and Mailpit are real, and each service is a process. X and Slack are stand-ins
on loopback. Grouping is off, so that each complaint is timed as the first of its cause would be.
"""

import argparse
import asyncio
import contextlib
import os
import statistics
import tempfile
import time
from collections import defaultdict
from datetime import datetime
from pathlib import Path
from uuid import uuid4

import httpx
import psycopg

from deploy.servers import Kafka, Mailpit, Postgres
from tests.alerter.deployment import COMPLAINT, Deployment, deployed
from tests.support.processes import Installation
from tests.support.servers import Inbox, running
from tests.support.system import eventually


async def time_one(system: Deployment, inbox: Inbox, number: int) -> dict[str, float]:
    async def has_arrived() -> bool:
        counts = (len(system.slack.posts), len(system.heard[0]) - 1, len(inbox.messages()))
        return min(counts) > number

    reads = system.x.reads
    system.x.mention("VisaHelp", f"{COMPLAINT} Case {number}.")
    await system.poll()
    # The last moment at which X had not yet served it.
    polled_at = time.monotonic()
    while system.x.reads == reads:
        polled_at = time.monotonic()
        await asyncio.sleep(0.005)
    await eventually(has_arrived)
    mailed_at = datetime.fromisoformat(inbox.messages()[0]["Created"]).timestamp()
    return {
        "email": mailed_at - time.time() + time.monotonic() - polled_at,
        "Slack": system.slack.posted_at[-1] - polled_at,
        "newAlert": system.heard[0][-1][1] - polled_at,
    }


async def measure(groundwire: Installation, inbox: Inbox, complaints: int) -> None:
    seconds = defaultdict(list)
    async with deployed(groundwire, inbox.smtp_url) as system:
        for number in range(complaints):
            await asyncio.sleep(1)
            for channel, taken in (await time_one(system, inbox, number)).items():
                seconds[channel].append(taken)
    print(f"{complaints} complaints, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    for channel, taken in seconds.items():
        figures = {"first": taken[0], "median": statistics.median(taken), "longest": max(taken)}
        print(f"{channel:<9}", *(f"{name} {value:.2f} s " for name, value in figures.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--complaints", type=int, default=20)
    parser.add_argument("--servers", type=Path, help="Use and keep this folder's Kafka and SQL.")
    options = parser.parse_args()
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        folder.chmod(0o755)
        if options.servers:
            kafka, postgres = Kafka(options.servers), Postgres(options.servers)
            kafka.start()
            postgres.start()
        else:
            kafka, postgres = (stack.enter_context(running(k, folder)) for k in (Kafka, Postgres))
        mailpit = stack.enter_context(running(Mailpit, folder)).settings()
        api = stack.enter_context(httpx.Client(base_url=f"{mailpit['MAILPIT_URL']}/api/v1"))

        database = f"benchmark_{uuid4().hex}"
        admin = stack.enter_context(psycopg.connect(postgres.url(), autocommit=True))
        admin.execute(f"CREATE DATABASE {database}")
        stack.callback(admin.execute, f"DROP DATABASE {database} WITH (FORCE)")

        groundwire = stack.enter_context(contextlib.closing(Installation(folder)))
        groundwire.use_kafka(kafka.address("broker"), postgres.url(database))
        groundwire.environment["GROUNDWIRE_ALERT_GROUP_SECONDS"] = "0"
        asyncio.run(measure(groundwire, Inbox(mailpit["SMTP_URL"], api), options.complaints))


if __name__ == "__main__":
    main()
