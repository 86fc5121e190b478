"""How a route gets the parts that the gateway was wired from."""

from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from groundwire_common.runtime.parts import Parts

API_PREFIX = "/api/v1"
PROBES = ("/healthz", "/readyz", "/metrics")


async def _parts(connection: HTTPConnection) -> Parts:
    parts: Parts = connection.app.state.parts
    return parts


GivenParts = Annotated[Parts, Depends(_parts)]
