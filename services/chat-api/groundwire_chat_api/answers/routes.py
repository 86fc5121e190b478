from uuid import UUID, uuid4

from fastapi import APIRouter
from pydantic import BaseModel

from groundwire_chat_api.wiring import GivenParts
from groundwire_common.retrieval.extraction import answering_hits, extract
from groundwire_common.retrieval.filters import Filters
from groundwire_common.retrieval.search import Query
from groundwire_common.text.fields import Question
from groundwire_common.text.language import detect_language

router = APIRouter(tags=["chat"])

_NOT_COVERED = {
    "en": "The sources do not cover this question.",
    "es": "Las fuentes no cubren esta pregunta.",
}


class ChatRequest(BaseModel):
    message: Question
    filters: Filters | None = None


class Citation(BaseModel):
    heading: str
    quote: str
    link: str
    relevance_score: float
    title: str
    document_id: UUID


class ChatResponse(BaseModel):
    message_id: UUID
    content: str
    citations: list[Citation]


@router.post("/chat")
async def chat(request: ChatRequest, parts: GivenParts) -> ChatResponse:
    hits = await parts.retriever.search(
        Query(request.message, filters=request.filters or Filters())
    )
    answering = answering_hits(hits, parts.settings.answer_threshold)
    quoted = await extract(request.message, answering, parts.reranker)
    content = "\n\n".join(f"{quote.text} [{n}]" for n, (_, quote) in enumerate(quoted, start=1))
    return ChatResponse(
        message_id=uuid4(),
        content=content or _NOT_COVERED.get(detect_language(request.message), _NOT_COVERED["en"]),
        citations=[
            Citation(
                heading=hit.heading,
                quote=quote.text,
                link=hit.link,
                relevance_score=hit.score,
                title=hit.document.title,
                document_id=hit.document.id,
            )
            for hit, quote in quoted
        ],
    )
