import asyncio
import traceback

import pytest

from groundwire_common.errors import OutageError
from groundwire_common.models.endpoint import (
    RefusedInputError,
    call_endpoint,
    endpoint_client,
    endpoint_errors,
)
from groundwire_common.settings.models import ModelSettings
from tests.support.openai_stand_in import KEY, Fault, openai_stand_in

pytestmark = pytest.mark.usefixtures("quick_retries")

QUESTION = {"model": "gpt-4o-mini", "messages": [{"role": "user", "content": "How long?"}]}


async def ask(endpoint, **settings):
    async with endpoint_client(ModelSettings(**endpoint.settings | settings)) as client:
        reply = await call_endpoint(lambda: client.chat.completions.create(**QUESTION))
    return reply.choices[0].message.content


async def stream(endpoint, **settings):
    async with endpoint_client(ModelSettings(**endpoint.settings | settings)) as client:
        chunks = await call_endpoint(
            lambda: client.chat.completions.create(**QUESTION, stream=True)
        )
        with endpoint_errors():
            async for chunk in chunks:
                if token := chunk.choices[0].delta.content:
                    yield token


async def test_a_streamed_answer_equals_the_whole_one(endpoint):
    tokens = ["a\n", "\n", " b", "c\u2028d"]
    endpoint.say(*tokens)

    assert [token async for token in stream(endpoint)] == tokens
    assert await ask(endpoint) == "".join(tokens)
    assert not any(call.hung_up for call in endpoint.chats)


@pytest.mark.parametrize("fault", [Fault.RATE_LIMIT, Fault.SERVER_ERROR])
async def test_a_passing_fault_is_retried(endpoint, fault):
    endpoint.fail(fault, times=1)

    assert await ask(endpoint) == "Hello."


@pytest.mark.parametrize(
    ("fault", "error", "words", "requests"),
    [
        (Fault.RATE_LIMIT, OutageError, "429", 2),
        (Fault.SERVER_ERROR, OutageError, "500", 2),
        (Fault.BAD_KEY, OutageError, "OPENAI_API_KEY", 1),
        (Fault.NO_QUOTA, OutageError, "billing", 1),
        (Fault.SPEND_LIMIT, OutageError, "billing", 1),
        (Fault.UNKNOWN_MODEL, OutageError, "check its name", 1),
        (Fault.TOO_LONG, RefusedInputError, "too long", 1),
        (Fault.TOO_LONG_FOR_LLAMA_CPP, RefusedInputError, "too long", 1),
    ],
)
async def test_a_lasting_fault_is_named_and_retried_only_if_that_can_help(
    endpoint, fault, error, words, requests
):
    endpoint.fail(fault)

    with pytest.raises(error, match=words) as raised:
        await ask(endpoint)

    assert len(endpoint.chats) == requests
    assert KEY not in "".join(traceback.format_exception(raised.value))


async def test_a_long_retry_after_is_left_to_the_caller(endpoint):
    endpoint.fail(Fault.RATE_LIMIT, retry_after=20)

    with pytest.raises(OutageError) as raised:
        await ask(endpoint)

    assert (raised.value.retry_after, len(endpoint.chats)) == (20, 1)


async def test_a_silent_endpoint_is_an_outage(endpoint):
    endpoint.stall()

    with pytest.raises(OutageError, match="in time"):
        await ask(endpoint, endpoint_timeout_seconds=0.1)


async def test_a_stopped_endpoint_is_an_outage():
    with openai_stand_in() as endpoint:
        await ask(endpoint)

    with pytest.raises(OutageError, match="cannot be reached"):
        await ask(endpoint)


@pytest.mark.parametrize("fault", [Fault.ERROR_IN_STREAM, Fault.CONNECTION_DROPS])
async def test_a_stream_that_breaks_midway_is_an_outage(endpoint, fault):
    endpoint.say("one", "two")
    endpoint.fail(fault)
    tokens = stream(endpoint)

    assert await anext(tokens) == "one"
    with pytest.raises(OutageError):
        await anext(tokens)


async def test_a_stream_that_falls_silent_is_an_outage(endpoint):
    endpoint.say("late", delay=30)

    with pytest.raises(OutageError, match="in time"):
        await anext(stream(endpoint, endpoint_timeout_seconds=0.3))


async def test_leaving_a_stream_closes_its_connection(endpoint):
    endpoint.say(*["word"] * 1000, delay=0.02)
    tokens = stream(endpoint)

    await anext(tokens)
    await tokens.aclose()

    async with asyncio.timeout(10):
        while not endpoint.chats[0].hung_up:
            await asyncio.sleep(0.01)
    assert endpoint.chats[0].tokens_sent < 1000
