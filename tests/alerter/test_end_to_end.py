import contextlib
from uuid import uuid4

from groundwire_common.messaging.groups import topics_by_group
from groundwire_common.messaging.kafka import TOPICS, connect
from groundwire_common.records import outbox
from groundwire_common.records.alerts import raise_system_error
from groundwire_common.records.database import Database, database_url
from tests.alerter.deployment import COMPLAINT, deployed
from tests.support.system import eventually


async def test_a_complaint_on_x_reaches_each_channel_once_even_if_the_topics_are_replayed(
    groundwire, kafka_servers, postgres_url, mailpit
):
    groundwire.use_kafka(kafka_servers, postgres_url)
    # With no grouping, a repeat would show at once.
    groundwire.environment["GROUNDWIRE_ALERT_GROUP_SECONDS"] = "0"
    async with deployed(groundwire, mailpit.smtp_url, gateways=2) as system:

        async def arrivals(text):
            """How often each channel, and each gateway's subscriber, has heard `text`."""
            return [
                sum(text in mailpit.message(each["ID"])["Text"] for each in mailpit.messages()),
                sum(text in str(post) for post in system.slack.posts),
                *(sum(a["content"] == text for a, _ in heard) for heard in system.heard),
            ]

        async def has_arrived(text):
            return all(await arrivals(text))

        system.x.mention("VisaHelp", COMPLAINT)
        await system.poll()
        await eventually(lambda: has_arrived(COMPLAINT))

        with contextlib.closing(Database(database_url(system.settings))) as db:
            await replay(db, system.settings)
            await db.write(raise_system_error, uuid4(), "The end", "Nothing follows.")
        await eventually(lambda: has_arrived("Nothing follows."))

        assert await arrivals(COMPLAINT) == [1, 1, 1, 1]
        assert len(mailpit.messages()) == len(system.slack.posts) == 2


async def replay(db, settings):
    """Put every event on its topic a second time, and wait until the alerter has handled all."""
    entries = await db.read(outbox.entries_after, 0, TOPICS, 1000)
    assert {"mention.classified", "alert.raised"} <= {entry.topic for entry in entries}
    groups = await db.read(topics_by_group)
    ours = {name: groups[name] for name in ("mention-alerts", "slack-delivery", "email-delivery")}
    async with connect(settings) as kafka:

        async def is_handled():
            return not any((await kafka.lag(ours)).values())

        await kafka.send(entries)
        await eventually(is_handled)
