"""Errors as RFC 9457 problems. This is the one place that chooses their HTTP status."""

from collections.abc import Mapping
from http import HTTPStatus

import structlog
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from groundwire_common.errors import (
    ConflictError,
    GroundwireError,
    IngestionError,
    InvalidInputError,
    NotFoundError,
    OutageError,
    SourceConfigurationError,
    VectorStoreError,
    describe,
)
from groundwire_common.text.cleaning import storable

log = structlog.get_logger()


class FieldFault(BaseModel):
    field: str
    reason: str


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str
    errors: list[FieldFault] = []


def problem(
    status: int,
    detail: str,
    faults: list[FieldFault] | None = None,
    headers: Mapping[str, str] | None = None,
) -> JSONResponse:
    body = Problem(
        title=HTTPStatus(status).phrase, status=status, detail=storable(detail), errors=faults or []
    )
    return JSONResponse(body.model_dump(), status, headers, "application/problem+json")


def response_for(error: Exception) -> JSONResponse:
    match error:
        case HTTPException():
            return problem(error.status_code, error.detail, headers=error.headers)
        case RequestValidationError():
            faults = [
                FieldFault(
                    field=storable(".".join(map(str, each["loc"][1:] or each["loc"]))),
                    reason=storable(each["msg"]),
                )
                for each in error.errors()[:20]
            ]
            return problem(422, "; ".join(f"{f.field}: {f.reason}" for f in faults), faults)
        case InvalidInputError():
            return problem(422, str(error), [FieldFault(field=error.field, reason=error.reason)])
        case SourceConfigurationError() | IngestionError():
            return problem(422, str(error))
        case NotFoundError():
            return problem(404, str(error))
        case ConflictError():
            return problem(409, str(error))
        case OutageError() | VectorStoreError():
            log.warning("request.unavailable", error=describe(error))
            detail = "The knowledge base is unavailable just now. Try again shortly."
            return problem(503, detail, headers={"Retry-After": "5"})
        case _:
            log.error("request.failed", exc_info=error)
            return problem(500, "Something went wrong on our side.")


def answer_errors_with_problems(app: FastAPI) -> None:
    async def handle(_request: Request, error: Exception) -> JSONResponse:
        return response_for(error)

    for kind in (HTTPException, RequestValidationError, GroundwireError, Exception):
        app.add_exception_handler(kind, handle)
