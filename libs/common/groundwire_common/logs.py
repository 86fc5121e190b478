"""Structured logs on standard error, and the correlation id that ties their lines together."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import uuid4

import structlog

# These log each request with its address, which may be a reader's or hold a secret.
_TALKATIVE = ("aiokafka", "alembic", "faststream", "httpcore", "httpx", "httpx2", "mcp", "uvicorn")


def configure_logging(level: str, *, as_json: bool) -> None:
    shared: list[structlog.typing.Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper(fmt="iso", utc=True),
        structlog.processors.format_exc_info,
    ]
    renderer: structlog.typing.Processor = (
        structlog.processors.JSONRenderer(default=str, ensure_ascii=False)
        if as_json
        else structlog.dev.ConsoleRenderer(colors=sys.stderr.isatty(), repr_native_str=False)
    )
    structlog.configure(
        processors=[
            structlog.stdlib.filter_by_level,
            *shared,
            structlog.stdlib.ProcessorFormatter.wrap_for_formatter,
        ],
        logger_factory=structlog.stdlib.LoggerFactory(),
    )
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(foreign_pre_chain=shared, processor=renderer)
    )
    logging.basicConfig(handlers=[handler], level=level.upper(), force=True)
    for name in _TALKATIVE:
        logging.getLogger(name).setLevel(logging.ERROR)


def correlation_id() -> str:
    """The id of the work in hand, or a new one outside any."""
    return str(structlog.contextvars.get_contextvars().get("correlation_id") or uuid4().hex)


@contextmanager
def correlated(existing: str | None = None) -> Iterator[str]:
    """Give one id to every log line and event within."""
    chosen = existing or uuid4().hex
    with structlog.contextvars.bound_contextvars(correlation_id=chosen):
        yield chosen
