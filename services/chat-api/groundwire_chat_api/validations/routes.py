from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Depends, Query

from groundwire_chat_api.access.callers import require_admin
from groundwire_chat_api.validations import history, saved
from groundwire_chat_api.validations.contracts import QdrantConnection, Run, RunRequest, RunSummary
from groundwire_chat_api.validations.probes import connect
from groundwire_chat_api.validations.running import validate
from groundwire_chat_api.validations.suites import RetrievalQuery, Suite, SuiteName
from groundwire_chat_api.wiring import GivenParts

router = APIRouter(
    prefix="/validations", tags=["validations"], dependencies=[Depends(require_admin)]
)


@router.post("", status_code=201)
async def run_validation(parts: GivenParts, request: RunRequest | None = None) -> Run:
    """Run a suite, or probe the index. A run that fails is stored too: read `passed`."""
    return await validate(parts, request or RunRequest())


@router.get("")
async def list_validations(
    query: Annotated[history.HistoryQuery, Query()], parts: GivenParts
) -> list[RunSummary]:
    """Stored runs with their metrics, newest first."""
    return await parts.db.read(history.list_runs, query)


@router.get("/connection")
async def check_connection(parts: GivenParts) -> QdrantConnection:
    """Whether Qdrant answers now."""
    connection, _ = await connect(parts)
    return connection


@router.get("/suites")
async def list_suites(parts: GivenParts) -> list[saved.SuiteSummary]:
    """Saved suites, by name."""
    return await parts.db.read(saved.list_suites)


@router.get("/suites/{name}")
async def get_suite(name: SuiteName, parts: GivenParts) -> Suite:
    """A saved suite with its queries. `groundwire validate` reads this JSON as a file."""
    return await parts.db.read(saved.get_suite, name)


@router.put("/suites/{name}")
async def save_suite(name: SuiteName, suite: Suite, parts: GivenParts) -> Suite:
    """Make or replace a saved suite. The name in the path wins."""
    named = suite.model_copy(update={"name": name})
    return await parts.db.write(saved.save_suite, named, parts.clock())


@router.delete("/suites/{name}", status_code=204)
async def delete_suite(name: SuiteName, parts: GivenParts) -> None:
    """Delete a saved suite. Its runs stay."""
    await parts.db.write(saved.delete_suite, name)


@router.post("/suites/{name}/queries", status_code=201)
async def add_query(name: SuiteName, query: RetrievalQuery, parts: GivenParts) -> RetrievalQuery:
    """Save a question to a suite, which is made if it is new."""
    return await parts.db.write(saved.add_query, name, query, parts.clock())


@router.delete("/suites/{name}/queries/{query_id:path}", status_code=204)
async def remove_query(name: SuiteName, query_id: str, parts: GivenParts) -> None:
    """Take a question out of a suite."""
    await parts.db.write(saved.remove_query, name, query_id, parts.clock())


@router.get("/{run_id}")
async def get_validation(run_id: UUID, parts: GivenParts) -> Run:
    """A stored run, with each query's result."""
    return await parts.db.read(history.get_run, run_id)
