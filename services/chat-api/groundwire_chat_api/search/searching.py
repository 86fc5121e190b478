"""A search as every API offers it."""

from datetime import datetime
from typing import Any
from uuid import UUID

from pydantic import BaseModel, Field

from groundwire_common.retrieval.filters import Filters
from groundwire_common.retrieval.hits import Hit
from groundwire_common.retrieval.search import Query
from groundwire_common.runtime.parts import Parts
from groundwire_common.text.fields import Question


class SearchRequest(BaseModel):
    query: Question
    limit: int = Field(10, ge=1, le=100)
    filters: Filters | None = None


class RetrievedChunk(BaseModel):
    id: UUID
    content: str = Field(min_length=1)
    source_url: str
    title: str
    score: float = Field(ge=0, le=1)
    metadata: dict[str, Any]
    retrieved_at: datetime

    @classmethod
    def of(cls, hit: Hit, now: datetime) -> "RetrievedChunk":
        chunk, document, evidence = hit.chunk, hit.document, hit.evidence
        metadata = {
            **document.meta.model_dump(mode="json"),
            "document_id": str(document.id),
            "source_id": str(document.source_id),
            "external_id": document.external_id,
            "section_id": chunk.section_id,
            "heading": hit.heading,
            "headings": chunk.headings,
            "context": chunk.context,
            "chunk_index": chunk.index_in_section,
            "scores": {
                "keyword": evidence.keyword,
                "dense": evidence.dense,
                "rerank": evidence.rerank,
            },
        }
        return cls(
            id=chunk.id,
            content=chunk.content,
            source_url=hit.link,
            title=document.title,
            score=hit.score,
            metadata=metadata,
            retrieved_at=now,
        )


class SearchResponse(BaseModel):
    results: list[RetrievedChunk]


async def search(parts: Parts, request: SearchRequest, *, is_staff: bool) -> SearchResponse:
    query = Query(request.query, request.limit, request.filters or Filters(), is_staff=is_staff)
    hits = await parts.retriever.search(query)
    return SearchResponse(results=[RetrievedChunk.of(hit, parts.clock()) for hit in hits])
