import pytest

from tests.support.openai_stand_in import openai_stand_in


@pytest.fixture
def endpoint():
    with openai_stand_in() as endpoint:
        yield endpoint
