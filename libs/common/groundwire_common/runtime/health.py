"""`/healthz`, `/readyz` and `/metrics`, the same on every service."""

import asyncio
from collections.abc import Mapping
from typing import Literal

import structlog
from fastapi import FastAPI, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import BaseModel

from groundwire_common.errors import describe
from groundwire_common.runtime.service import Check

log = structlog.get_logger()

_CHECK_SECONDS = 3


class Health(BaseModel):
    status: Literal["ok", "degraded", "unavailable"]
    checks: dict[str, Literal["ok", "down"]]


async def readiness(request: Request, response: Response) -> Health:
    """Whether the service can work now. If not, the status is 503."""
    checks: Mapping[str, Check] = request.app.state.checks
    passed = dict(zip(checks, await asyncio.gather(*map(_passes, checks.items())), strict=True))
    health = Health(
        status="ok" if all(passed.values()) else "degraded",
        checks={name: "ok" if ok else "down" for name, ok in passed.items()},
    )
    if any(check.is_vital and not passed[name] for name, check in checks.items()):
        health.status, response.status_code = "unavailable", 503
    return health


def add_health_routes(app: FastAPI, checks: Mapping[str, Check]) -> None:
    app.state.checks = checks
    app.add_api_route("/healthz", _liveness, include_in_schema=False)
    app.add_api_route("/readyz", readiness, include_in_schema=False)
    app.add_api_route("/metrics", _metrics, include_in_schema=False)


async def _passes(named: tuple[str, Check]) -> bool:
    name, check = named
    try:
        await asyncio.wait_for(check.run(), _CHECK_SECONDS)
    except Exception as error:
        log.info("check.failed", check=name, error=describe(error))
        return False
    return True


async def _liveness() -> dict[str, str]:
    return {"status": "ok"}


def _metrics() -> Response:
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)
