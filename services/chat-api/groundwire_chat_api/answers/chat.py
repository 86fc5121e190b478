"""Chat as every API offers it."""

import contextlib
from collections.abc import AsyncIterator

from groundwire_common.runtime.parts import Parts
from groundwire_common.runtime.service import Job


class Chat:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self.jobs: list[Job] = []


@contextlib.asynccontextmanager
async def open_chat(parts: Parts) -> AsyncIterator[Chat]:
    yield Chat(parts)
