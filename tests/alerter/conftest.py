import pytest

from tests.support.slack_stand_in import slack_stand_in


@pytest.fixture
def slack():
    with slack_stand_in() as stand_in:
        yield stand_in
