"""The faults, and a seeded schedule of them. Each mends what it broke before it returns."""

import asyncio
import itertools
import random
import signal
import threading
import time
from collections import defaultdict
from dataclasses import dataclass

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer

from chaos import traps
from chaos.cluster import PATIENCE, SERVICES, Cluster
from chaos.ledger import Applied, Ledger
from tests.support.openai_stand_in import Fault as EndpointFault

_TOPIC_OF_GROUP = {
    "upload-reader": "upload.received",
    "chunker": "document.fetched",
    "embedder": "document.chunked",
    "mention-alerts": "mention.classified",
    "slack-delivery": "alert.raised",
}
_NO_EVENTS = (None, b"", b"\xff\x00", b"[]", b'{"document_id": 7', b'{"version": "new"}')

KINDS = (
    *((name, service) for name in ("kill", "freeze") for service in SERVICES),
    *(("kill_at_work", worker) for worker in traps.TABLE_OF_WORKER),
    ("kill_after_send", "alerter"),
    *(("replace", service) for service in ("ingestor", "embedder", "alerter")),
    *(("crash", server) for server in ("kafka", "postgres", "valkey", "mailpit")),
    *(("restart", server) for server in ("kafka", "postgres")),
    *((name, "kafka") for name in ("rebalance", "duplicate", "malform")),
    ("fail_endpoint", "endpoint"),
    ("stall_endpoint", "endpoint"),
    ("fail_slack", "slack"),
)


@dataclass(frozen=True)
class Fault:
    name: str
    target: str
    at: float
    seed: int


def schedule(seed, count, seconds, kinds=KINDS):
    """Every kind comes once before any comes again. Faults overlap, unless they share a target."""
    chance = random.Random(seed)
    rounds = (chance.sample(kinds, len(kinds)) for _ in itertools.count())
    chosen = itertools.islice(itertools.chain.from_iterable(rounds), count)
    # The last tenth is left clear, so that late faults meet traffic too.
    step = 0.9 * seconds / count
    return [
        Fault(*kind, at=step * (number + chance.random()), seed=chance.getrandbits(32))
        for number, kind in enumerate(chosen)
    ]


class Saboteur:
    def __init__(self, cluster: Cluster, ledger: Ledger, say):
        self._cluster, self._ledger, self._say = cluster, ledger, say
        self._turns = defaultdict(threading.Lock)
        with cluster.sql() as sql:
            sql.execute(traps.INSTALL)

    def apply(self, fault: Fault):
        self._cluster.pause(fault.at)
        with self._turns[fault.target]:
            self._say(f"{fault.name} {fault.target}")
            began = time.time()
            caught_at = getattr(self, fault.name)(fault.target, random.Random(fault.seed))
            applied = Applied(fault.name, fault.target, caught_at or began, time.time())
            self._ledger.faults.append(applied)

    def kill(self, service, chance):
        replica = chance.choice(self._cluster.of(service))
        replica.end()
        time.sleep(chance.uniform(0, 2))
        replica.start()

    def freeze(self, service, chance):
        """The longer freeze outlasts a Kafka session and a lease, so another takes over."""
        replica = chance.choice(self._cluster.of(service))
        replica.send(signal.SIGSTOP)
        time.sleep(chance.choice([4, 18]))
        replica.send(signal.SIGCONT)

    def replace(self, service, chance):
        replica = chance.choice(self._cluster.of(service))
        replica.end(signal.SIGTERM)
        replica.start()

    def kill_at_work(self, service, _chance):
        """Hold a write open, and kill both replicas before it commits."""
        table = traps.TABLE_OF_WORKER[service]
        self._rows(traps.ARM, table)
        try:
            return self._ambush(service, lambda: self._rows(traps.HELD, table))
        finally:
            self._rows(traps.DISARM, table)

    def kill_after_send(self, service, _chance):
        """Slack takes a message, and its sender dies before it hears so."""
        slack = self._cluster.slack
        with self._turns["slack"]:
            slack.is_hanging, before = True, slack.requests
            try:
                return self._ambush(service, lambda: slack.requests > before)
            finally:
                slack.is_hanging = False

    def crash(self, server, chance, *, kill=True):
        self._cluster.servers[server].stop(kill=kill)
        time.sleep(chance.uniform(1, 5))
        self._cluster.servers[server].start()

    def restart(self, server, chance):
        self.crash(server, chance, kill=False)

    def rebalance(self, _kafka, chance):
        """A member joins each group, is given partitions, commits nothing, and leaves."""

        async def intrude(group, topic):
            options = {"group_id": group, "enable_auto_commit": False, **self._broker}
            async with AIOKafkaConsumer(topic, **options):
                await asyncio.sleep(chance.uniform(1, 3))

        async def intrude_on_all():
            await asyncio.gather(*itertools.starmap(intrude, _TOPIC_OF_GROUP.items()))

        asyncio.run(intrude_on_all())

    def duplicate(self, _kafka, chance):
        """Old events come again, out of order, after their subjects have changed or gone."""
        past = self._rows("SELECT topic, key, payload FROM outbox ORDER BY id")
        again = chance.sample(past, min(len(past) // 2, 300))
        self._produce([(topic, key, payload.encode()) for topic, key, payload in again])

    def malform(self, _kafka, chance):
        records = [
            (topic, f"malformed-{chance.getrandbits(48):x}", chance.choice(_NO_EVENTS))
            for topic in (*_TOPIC_OF_GROUP.values(), "chunk.embedded")
        ]
        self._produce(records)
        self._ledger.malformed.update(key for _, key, _ in records)

    def fail_endpoint(self, _endpoint, chance):
        kinds = (EndpointFault.SERVER_ERROR, EndpointFault.RATE_LIMIT, EndpointFault.NOT_JSON)
        self._cluster.endpoint.fail(chance.choice(kinds))
        time.sleep(chance.uniform(4, 10))
        self._cluster.endpoint.recover()

    def stall_endpoint(self, _endpoint, chance):
        self._cluster.endpoint.stall()
        time.sleep(chance.uniform(4, 12))
        self._cluster.endpoint.release()

    def fail_slack(self, _slack, chance):
        self._cluster.slack.is_down = True
        time.sleep(chance.uniform(4, 10))
        self._cluster.slack.is_down = False

    @property
    def _broker(self):
        return {"bootstrap_servers": self._cluster.servers["kafka"].address("broker")}

    def _rows(self, query, *values):
        with self._turns["postgres"]:
            return self._cluster.rows(query, *values)

    def _ambush(self, service, is_caught):
        """Kill both replicas once one is caught, and give that time. Traffic lasts until then."""
        deadline = time.monotonic() + PATIENCE
        while not (was_caught := bool(is_caught())) and time.monotonic() < deadline:
            self._cluster.pause(0.3)
        struck_at = time.time()
        for replica in self._cluster.of(service):
            replica.end()
        self._say(f"  the {service} is killed {'in the act' if was_caught else 'idle'}")
        self._ledger.ambushes.append((service, was_caught))
        for replica in self._cluster.of(service):
            replica.start()
        return struck_at

    def _produce(self, records):
        async def produce():
            async with AIOKafkaProducer(**self._broker, enable_idempotence=True) as producer:
                sent = [await producer.send(t, value, key.encode()) for t, key, value in records]
                await asyncio.gather(*sent)

        asyncio.run(produce())
