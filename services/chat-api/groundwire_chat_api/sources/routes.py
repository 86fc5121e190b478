import asyncio
import time
from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Depends, Query, Response

from groundwire_chat_api.access.callers import require_admin
from groundwire_chat_api.documents.routes import paged
from groundwire_chat_api.sources import pushed_folders
from groundwire_chat_api.wiring import GivenParts
from groundwire_common.sources import management, previews, views
from groundwire_common.sources.definitions import SourceChanges, SourceDefinition
from groundwire_common.sources.folder_push import FolderListing, PushedDocument
from groundwire_common.sources.previews import PreviewRequest, PreviewView
from groundwire_common.sources.views import SourceQuery, SourceView

router = APIRouter(prefix="/sources", tags=["sources"], dependencies=[Depends(require_admin)])

_PREVIEW_POLL_SECONDS = 0.1


@router.get("")
async def list_sources(
    query: Annotated[SourceQuery, Query()], parts: GivenParts, response: Response
) -> list[SourceView]:
    """By name. `X-Total-Count` says how many there are in all."""
    return paged(response, *await parts.db.read(views.list_sources, query))


@router.post("", status_code=201)
async def create_source(definition: SourceDefinition, parts: GivenParts) -> SourceView:
    """Its first sync is due at once."""
    editor = management.Editor(folder_roots=parts.settings.folder_roots)
    source = await parts.db.write(management.create_source, definition, editor)
    return await show_source(source.id, parts)


@router.post("/previews", responses={202: {"model": PreviewView}})
async def preview_page(
    request: PreviewRequest,
    parts: GivenParts,
    response: Response,
    wait: Annotated[float, Query(ge=0, le=30, description="Seconds to wait for the page.")] = 10,
) -> PreviewView:
    """The text that a WEB source would store of a page. If that takes longer, a 202 to poll."""
    preview_id = await parts.db.write(previews.request_preview, request, parts.clock())
    deadline = time.monotonic() + wait
    while (preview := await show_preview(preview_id, parts)).page is None:
        if time.monotonic() >= deadline:
            response.status_code = 202
            break
        await asyncio.sleep(_PREVIEW_POLL_SECONDS)
    return preview


@router.get("/previews/{preview_id}")
async def show_preview(preview_id: UUID, parts: GivenParts) -> PreviewView:
    return await parts.db.read(previews.show_preview, preview_id)


@router.get("/{source_id}")
async def show_source(source_id: UUID, parts: GivenParts) -> SourceView:
    return await parts.db.read(views.show_source, source_id)


@router.patch("/{source_id}")
async def edit_source(source_id: UUID, changes: SourceChanges, parts: GivenParts) -> SourceView:
    """Edit, pause (`is_active: false`) or resume."""
    editor = management.Editor(folder_roots=parts.settings.folder_roots)
    await parts.db.write(management.edit_source, source_id, changes, editor, parts.clock())
    return await show_source(source_id, parts)


@router.post("/{source_id}/sync", status_code=202)
async def sync_source(source_id: UUID, parts: GivenParts) -> SourceView:
    """Sync now. If a sync is in hand, another follows it."""
    await parts.db.write(management.request_sync, source_id)
    return await show_source(source_id, parts)


@router.delete("/{source_id}", status_code=204)
async def delete_source(source_id: UUID, parts: GivenParts) -> None:
    """With its documents, uploads, mentions and alerts."""
    await parts.db.write(management.delete_source, source_id, parts.clock())


@router.get("/{source_id}/folder")
async def show_folder(source_id: UUID, parts: GivenParts) -> dict[str, str]:
    """For `ingest --server`: the digest of each document that need not be sent again."""
    return await parts.db.read(pushed_folders.digests, source_id)


@router.post("/{source_id}/folder", status_code=204)
async def push_documents(
    source_id: UUID, documents: list[PushedDocument], parts: GivenParts
) -> None:
    """For `ingest --server`: some new or changed documents. It removes nothing."""
    await parts.db.write(pushed_folders.store_documents, source_id, documents)


@router.put("/{source_id}/folder")
async def finish_folder(source_id: UUID, listing: FolderListing, parts: GivenParts) -> SourceView:
    """For `ingest --server`: the whole listing, which ends the sync and removes the rest."""
    await parts.db.write(pushed_folders.finish, source_id, listing, parts.clock())
    return await show_source(source_id, parts)
