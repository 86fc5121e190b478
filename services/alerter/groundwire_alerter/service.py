"""Wires the alerter."""

import contextlib
from collections.abc import AsyncIterator

from groundwire_common.runtime.parts import Parts
from groundwire_common.runtime.service import Service


@contextlib.asynccontextmanager
async def open_service(parts: Parts) -> AsyncIterator[Service]:
    yield Service()
