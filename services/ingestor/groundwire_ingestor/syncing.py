"""Syncs sources, one process at a time for each, and records how it went."""

from datetime import datetime, timedelta
from pathlib import Path
from uuid import UUID

import structlog
from sqlalchemy import select
from sqlalchemy.orm import Session

from groundwire_common.errors import GroundwireError, describe
from groundwire_common.records.leases import lease
from groundwire_common.records.tables.sources import Source, SourceType
from groundwire_common.runtime.parts import Parts
from groundwire_ingestor.connectors.folder import FolderConnector
from groundwire_ingestor.formats.reading import DocumentReader
from groundwire_ingestor.sync import Tally, sync_documents

log = structlog.get_logger()

_INTERVAL = timedelta(minutes=1)


class Syncer:
    def __init__(self, parts: Parts, reader: DocumentReader) -> None:
        self._parts = parts
        self._reader = reader

    async def sync(self, source_id: UUID, tally: Tally) -> Source | None:
        """The source after its sync, or None if another process is syncing it."""
        db, clock = self._parts.db, self._parts.clock
        async with lease(db, f"source {source_id}") as held:
            if held is None:
                return None
            source = await db.read(lambda tx: tx.get_one(Source, source_id))
            connector = FolderConnector(
                Path(source.config["path"]), self._reader, base_url=source.config.get("base_url")
            )
            error = None
            try:
                await sync_documents(db, source, connector, held, tally, clock)
            except GroundwireError as fault:
                error = describe(fault)
                log.warning("source.failed", source_id=source_id, error=error)
            return await db.write(_record, source_id, tally, error, clock())

    async def sync_due(self) -> None:
        for source_id in await self._parts.db.read(_due, self._parts.clock()):
            await self.sync(source_id, Tally())


def _due(tx: Session, now: datetime) -> list[UUID]:
    is_due = Source.next_sync_at.is_(None) | (Source.next_sync_at <= now)
    folders = select(Source.id).where(Source.type == SourceType.FOLDER, Source.is_active, is_due)
    return list(tx.scalars(folders))


def _record(tx: Session, source_id: UUID, tally: Tally, error: str | None, now: datetime) -> Source:
    source = tx.get_one(Source, source_id)
    source.last_sync_at, source.next_sync_at = now, now + _INTERVAL
    source.last_counts, source.last_error = {o.value: n for o, n in tally.counts.items()}, error
    source.failures_in_a_row = source.failures_in_a_row + 1 if error else 0
    if not error:
        source.last_success_at = now
    return source
