"""`groundwire ingest`."""

import asyncio
from collections.abc import Sequence
from datetime import datetime
from typing import Annotated
from uuid import UUID

import typer
from pydantic import BaseModel
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from groundwire_cli.output import AsJson, command, out, print_json
from groundwire_cli.progress import ProgressReport, wait_until_indexed
from groundwire_cli.targets import source_for
from groundwire_cli.workspace import Workspace, open_workspace
from groundwire_common.records.documents import Outcome
from groundwire_common.records.tables.documents import Document, DocumentStatus, Embedding
from groundwire_common.records.tables.sources import Source
from groundwire_common.runtime.status import Failure
from groundwire_ingestor.formats.reading import DocumentReader
from groundwire_ingestor.sync import Tally
from groundwire_ingestor.syncing import Syncer

app = typer.Typer()

BaseUrl = Annotated[
    str | None, typer.Option(help="Where the site is published. Without it, links lead to /view.")
]


class IngestReport(BaseModel):
    added: int
    changed: int
    unchanged: int
    removed: int
    failed: int
    embedded: int
    """Texts that the model embedded while the command ran."""
    failures: list[Failure]


@app.command()
@command
async def ingest(
    targets: Annotated[list[str], typer.Argument(metavar="PATH_OR_URL...")],
    base_url: BaseUrl = None,
    as_json: AsJson = False,
) -> None:
    """Index folders, files, pages or feeds, and wait until they can be searched.

    Example: groundwire ingest ./website --base-url https://docs.example.org
    """
    async with open_workspace() as workspace:
        sources = await workspace.parts.db.write(
            lambda tx: {source_for(tx, target, base_url).id: None for target in targets}
        )
        report = await sync_and_wait(workspace, list(sources))
    print_report(report, as_json=as_json)


async def sync_and_wait(workspace: Workspace, source_ids: Sequence[UUID]) -> IngestReport:
    parts = workspace.parts
    started_at = parts.clock()
    await workspace.start()
    tallies = {source_id: Tally() for source_id in source_ids}
    with ProgressReport() as progress:
        async with DocumentReader() as reader:
            syncer = Syncer(parts, reader)
            for source_id, tally in tallies.items():
                syncing = asyncio.create_task(_sync_in_turn(syncer, source_id, tally))
                try:
                    while not (await asyncio.wait([syncing], timeout=0.2))[0]:
                        progress.show("Reading documents", tally.counts.total())
                finally:
                    syncing.cancel()
                syncing.result()
        await wait_until_indexed(workspace, progress, source_ids)
    return await parts.db.read(_report, tallies, started_at)


def print_report(report: IngestReport, *, as_json: bool) -> None:
    """Exits with 1 if anything failed."""
    if as_json:
        print_json(report)
    else:
        counts = ", ".join(f"{getattr(report, outcome)} {outcome}" for outcome in Outcome)
        out.print(f"Documents: {counts}. Chunks embedded: {report.embedded}.", soft_wrap=True)
        for failure in report.failures:
            out.print(f"Failed: {failure.document}: {failure.reason}", style="red", soft_wrap=True)
    if report.failed:
        raise typer.Exit(1)


async def _sync_in_turn(syncer: Syncer, source_id: UUID, tally: Tally) -> None:
    while not await syncer.sync(source_id, tally):  # noqa: ASYNC110 (another process has the lease)
        await asyncio.sleep(0.5)


def _report(tx: Session, tallies: dict[UUID, Tally], started_at: datetime) -> IngestReport:
    broken = select(Source).where(Source.id.in_(tallies), Source.last_error.is_not(None))
    failed = select(Document).where(
        Document.source_id.in_(tallies), Document.status == DocumentStatus.FAILED
    )
    failures = [Failure(document=s.name, reason=s.last_error or "") for s in tx.scalars(broken)]
    failures += [
        Failure(document=document.external_id, reason=document.failure_reason or "")
        for document in tx.scalars(failed.order_by(Document.external_id))
    ]
    counts = {o.value: sum(tally.counts[o] for tally in tallies.values()) for o in Outcome}
    embedded = tx.execute(select(func.count()).where(Embedding.created_at >= started_at))
    return IngestReport(
        **counts | {"failed": len(failures)}, embedded=embedded.scalar_one(), failures=failures
    )
