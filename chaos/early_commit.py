"""`groundwire` with a planted bug, to show that the checker can fail: it commits, then works."""

import contextlib

from groundwire_cli.main import main
from groundwire_common.messaging.kafka import KafkaFeed

commit_after = KafkaFeed.handling


@contextlib.asynccontextmanager
async def commit_before(feed):
    async with commit_after(feed):
        pass
    async with commit_after(feed):
        yield


if __name__ == "__main__":
    KafkaFeed.handling = commit_before
    main()
