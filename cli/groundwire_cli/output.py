"""Results go to standard output, and all else to standard error."""

import asyncio
import functools
import sys
from collections.abc import Callable, Coroutine
from typing import Annotated, Any, ParamSpec

import typer
from pydantic_core import to_json
from rich.console import Console

P = ParamSpec("P")

# Documents and mentions are other people's text, never Rich's markup.
out = Console(markup=False, emoji=False, highlight=False)
notes = Console(markup=False, emoji=False, highlight=False, stderr=True, soft_wrap=True)

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
Limit = Annotated[int, typer.Option(min=1, help="The most results to show.")]


def print_json(value: object) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(to_json(value, indent=2) + b"\n")
    sys.stdout.flush()


def command(function: Callable[P, Coroutine[Any, Any, None]]) -> Callable[P, None]:
    """Let Typer call an async function."""

    @functools.wraps(function)
    def run(*args: P.args, **kwargs: P.kwargs) -> None:
        try:
            asyncio.run(function(*args, **kwargs))
        except BaseExceptionGroup as group:
            # Services run in a task group, which wraps whatever ends them.
            error: BaseException = group
            while isinstance(error, BaseExceptionGroup):
                error = error.exceptions[0]
            raise error from error.__cause__

    return run
