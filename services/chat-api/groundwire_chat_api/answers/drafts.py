"""A question with its context, and the pieces of an answer as they are made."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from uuid import UUID

from groundwire_chat_api.answers.contracts import Citation, Fallback, Outcome, QueryType, Role
from groundwire_common.documents.structure import Persona
from groundwire_common.retrieval.filters import Filters


@dataclass(frozen=True)
class Turn:
    role: Role
    content: str
    citations: Sequence[Citation] = ()


@dataclass(frozen=True)
class Inquiry:
    text: str
    language: str
    answer_id: UUID
    scope: QueryType = QueryType.GLOBAL
    persona: Persona = Persona.DEFAULT
    page: str | None = None
    chapter: int | None = None
    selection: str | None = None
    filters: Filters = field(default_factory=Filters)
    earlier: Sequence[Turn] = ()


@dataclass(frozen=True)
class Ending:
    """Follows the last piece of an answer's text."""

    outcome: Outcome
    citations: Sequence[Citation] = ()
    fallback: Fallback | None = None
    disclaimer: str | None = None


Piece = str | Ending
