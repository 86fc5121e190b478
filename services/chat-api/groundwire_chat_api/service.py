"""Wires the gateway."""

import contextlib
from collections.abc import AsyncIterator
from importlib.metadata import version

from fastapi import FastAPI

from groundwire_chat_api import status
from groundwire_chat_api.alerts import routes as alerts
from groundwire_chat_api.alerts.feed import AlertFeed
from groundwire_chat_api.analytics import routes as analytics
from groundwire_chat_api.answers import routes as answers
from groundwire_chat_api.answers.chat import open_chat
from groundwire_chat_api.documents import routes as documents
from groundwire_chat_api.mentions import routes as mentions
from groundwire_chat_api.problems import answer_errors_with_problems
from groundwire_chat_api.search import routes as search
from groundwire_chat_api.sessions import routes as sessions
from groundwire_chat_api.sources import routes as sources
from groundwire_chat_api.view import routes as view
from groundwire_common.records.vectors import require_model
from groundwire_common.runtime.admin_token import admin_token
from groundwire_common.runtime.parts import Parts
from groundwire_common.runtime.service import Check, Job, Service

_A_DAY = 86_400
_API = (answers, search, sessions, analytics, sources, documents, mentions, alerts, status)


@contextlib.asynccontextmanager
async def open_service(parts: Parts) -> AsyncIterator[Service]:
    await parts.db.write(require_model, parts.encoder.name)
    app = FastAPI(title="Groundwire", version=version("groundwire"), docs_url=None, redoc_url=None)
    app.state.parts = parts
    app.state.admin_token = admin_token(parts.settings)
    answer_errors_with_problems(app)
    for routes in _API:
        app.include_router(routes.router, prefix="/api/v1")
    app.include_router(view.router)
    app.state.alert_feed = alert_feed = AlertFeed()
    async with open_chat(parts) as chat:
        app.state.chat = chat
        yield Service(
            subscriptions=[*parts.reader_subscriptions, alert_feed.subscription],
            jobs=[Job("models.warm", parts.retriever.warm_up, _A_DAY), *chat.jobs],
            checks={"index": Check(parts.index.check)},
            app=app,
        )
