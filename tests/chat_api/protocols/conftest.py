import pytest_asyncio

from tests.support.gateway import open_gateway


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def system(tmp_path_factory):
    names = ("ingestor", "embedder", "chat-api")
    origins = "https://docs.example.org"
    async with open_gateway(tmp_path_factory.mktemp("gateway"), names, cors_origins=origins) as s:
        yield s
