"""Wires the ingestor."""

import contextlib
from collections.abc import AsyncIterator

from groundwire_common.runtime.parts import Parts
from groundwire_common.runtime.service import Job, Service
from groundwire_ingestor.formats.reading import DocumentReader
from groundwire_ingestor.syncing import Syncer


@contextlib.asynccontextmanager
async def open_service(parts: Parts) -> AsyncIterator[Service]:
    async with DocumentReader() as reader:
        yield Service(jobs=[Job("sources.sync", Syncer(parts, reader).sync_due, 1)])
