from fastapi import APIRouter

from groundwire_chat_api.access.callers import GivenCaller
from groundwire_chat_api.search.searching import SearchRequest, SearchResponse, search
from groundwire_chat_api.wiring import GivenParts

router = APIRouter(tags=["search"])


@router.post("/search")
async def search_knowledge(
    request: SearchRequest, parts: GivenParts, caller: GivenCaller
) -> SearchResponse:
    """The chunks that best fit a query. The admin's searches include staff sources."""
    return await search(parts, request, is_staff=caller.is_admin)
