import pytest

from tests.social_listener.listening import listening


@pytest.fixture
async def listener(parts):
    async with listening(parts) as opened:
        yield opened
