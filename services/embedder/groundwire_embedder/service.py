"""Wires the embedder."""

import contextlib
from collections.abc import AsyncIterator
from functools import partial
from typing import Any

from groundwire_common.events import DocumentChunked, DocumentFetched
from groundwire_common.messaging.subscription import Subscription
from groundwire_common.records.documents import fail_version
from groundwire_common.records.vectors import switch_to_model
from groundwire_common.runtime.parts import Parts
from groundwire_common.runtime.service import Job, Service
from groundwire_embedder.chunks import on_documents_fetched
from groundwire_embedder.pruning import prune_superseded
from groundwire_embedder.reindex import resume_forgotten
from groundwire_embedder.vectors import batch_factor, on_documents_chunked


@contextlib.asynccontextmanager
async def open_service(parts: Parts) -> AsyncIterator[Service]:
    await parts.db.write(switch_to_model, parts.encoder.name)
    await parts.db.write(resume_forgotten)
    # Two groups, so that new text is found by keyword however far behind the model is.
    subscriptions: list[Subscription[Any]] = [
        Subscription(
            "chunker",
            (DocumentFetched,),
            partial(on_documents_fetched, parts=parts),
            batch_size=64,
            on_dead_letter=fail_version,
        ),
        Subscription(
            "embedder",
            (DocumentChunked,),
            partial(on_documents_chunked, parts=parts),
            batch_size=16 * batch_factor(parts.settings),
            on_dead_letter=fail_version,
        ),
    ]
    if parts.settings.qdrant_url:
        subscriptions.append(parts.indexer.subscription(is_shared=True))
    pruning = Job("chunks.prune", lambda: parts.db.write(prune_superseded, parts.clock()), 60, True)
    yield Service(subscriptions, [pruning])
