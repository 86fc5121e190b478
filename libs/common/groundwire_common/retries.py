"""How often, and how patiently, a call to an outside service is repeated."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from typing import TypeVar

import stamina

from groundwire_common.clock import as_utc, utc_now
from groundwire_common.errors import OutageError

T = TypeVar("T")


@dataclass(frozen=True)
class RetryPolicy:
    attempts: int
    first_wait: float
    longest_wait: float

    async def call(self, operation: Callable[[], Awaitable[T]]) -> T:
        """Repeat `operation` while it raises OutageError, then let the last one travel."""
        retrying = stamina.AsyncRetryingCaller(
            attempts=self.attempts,
            timeout=None,
            wait_initial=self.first_wait,
            wait_max=self.longest_wait,
            wait_jitter=self.first_wait,
        )
        return await retrying(self._backoff, operation)

    def _backoff(self, error: BaseException) -> bool | float:
        if not isinstance(error, OutageError):
            return False
        if error.retry_after is None:
            return True
        # Never call sooner than asked. A longer pause than ours is for the caller to schedule.
        return max(error.retry_after, 0.001) if error.retry_after <= self.longest_wait else False


SOCIAL = RetryPolicy(attempts=3, first_wait=1, longest_wait=30)
WEB = RetryPolicy(attempts=3, first_wait=2, longest_wait=60)
LANGUAGE_MODEL = RetryPolicy(attempts=2, first_wait=0.5, longest_wait=5)


def retry_after(headers: Mapping[str, str]) -> float | None:
    """The seconds that a `Retry-After` header asks for, whether as a number or a date."""
    value = headers.get("retry-after", "").strip()
    if value.replace(".", "", 1).isdecimal():
        return float(value)
    try:
        return max((as_utc(parsedate_to_datetime(value)) - utc_now()).total_seconds(), 0)
    except ValueError:
        return None
