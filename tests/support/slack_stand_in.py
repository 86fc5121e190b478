"""A stand-in for a Slack incoming webhook, which enforces Block Kit's documented limits.

with slack_stand_in() as slack:
    settings = Settings(**slack.settings)    # for a subprocess: slack.environment
    slack.posts                              # the accepted payloads, oldest first
"""

import asyncio
import re
import time
from collections import deque
from contextlib import contextmanager

from starlette.applications import Starlette
from starlette.responses import PlainTextResponse
from starlette.routing import Route

from tests.support.loopback import serving

SECRET_PATH = "/services/T000/B000/stand-in-secret"


def texts_of(payload):
    """Every text object of a message, in reading order."""
    for block in payload.get("blocks", []):
        yield from filter(None, [block.get("text")])
        yield from block.get("fields", []) + block.get("elements", [])


def pings(payload):
    """Whom Slack would notify: `<!channel>` anywhere, or `@here` in text that it may parse."""
    texts = [{"type": "fallback", "text": payload.get("text", "")}, *texts_of(payload)]
    parsed = [t for t in texts if t["type"] == "mrkdwn" and not t.get("verbatim")]
    return [
        *(ping for t in texts for ping in re.findall(r"<[!@#][^>]*>", t["text"])),
        *(ping for t in parsed for ping in re.findall(r"@(?:channel|here|everyone)", t["text"])),
    ]


def _fits(text, limit, kinds=("plain_text", "mrkdwn")):
    return text["type"] in kinds and 0 < len(text["text"]) <= limit


def _is_valid(block):
    match block:
        case {"type": "header", "text": text}:
            return _fits(text, 150, ["plain_text"])
        case {"type": "section"} if "text" in block or block.get("fields"):
            fields = block.get("fields", [])
            text_fits = "text" not in block or _fits(block["text"], 3000)
            return text_fits and len(fields) <= 10 and all(_fits(f, 2000) for f in fields)
        case {"type": "context", "elements": elements}:
            return 0 < len(elements) <= 10 and all(_fits(each, 3000) for each in elements)
        case _:
            return block["type"] == "divider"


class SlackStandIn:
    def __init__(self):
        self.url = None
        self.posts = []
        self.posted_at = []  # by time.monotonic()
        self.requests = 0
        self.is_down = False
        self.is_hanging = False
        self._faults = deque()

    @property
    def settings(self):
        return {"slack_webhook_url": self.url + SECRET_PATH}

    @property
    def environment(self):
        return {"SLACK_WEBHOOK_URL": self.url + SECRET_PATH}

    def fail(self, status, reason, *, retry_after=None):
        """Give this answer to the next request."""
        headers = {"Retry-After": str(retry_after)} if retry_after else None
        self._faults.append(PlainTextResponse(reason, status, headers))

    def app(self):
        return Starlette(routes=[Route("/{path:path}", self._post, methods=["POST"])])

    async def _post(self, request):
        self.requests += 1
        try:
            payload = await request.json()
        except ValueError:
            return PlainTextResponse("invalid_payload", 400)
        while self.is_hanging:
            await asyncio.sleep(0.02)
        if request.url.path != SECRET_PATH:
            return PlainTextResponse("no_service", 404)
        if self.is_down:
            return PlainTextResponse("rollup_error", 500)
        if self._faults:
            return self._faults.popleft()
        blocks = payload.get("blocks", [])
        if not (blocks or payload.get("text")):
            return PlainTextResponse("no_text", 400)
        if len(blocks) > 50 or not all(map(_is_valid, blocks)):
            return PlainTextResponse("invalid_blocks", 400)
        self.posted_at.append(time.monotonic())
        self.posts.append(payload)
        return PlainTextResponse("ok")


@contextmanager
def slack_stand_in():
    slack = SlackStandIn()
    with serving(slack.app()) as slack.url:
        yield slack
