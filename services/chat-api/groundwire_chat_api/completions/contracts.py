"""The part of OpenAI's chat API that applies here. Other request fields are ignored."""

from typing import Literal

from pydantic import BaseModel, Field

from groundwire_chat_api.answers.contracts import Citation, Reply
from groundwire_common.retrieval.filters import Filters
from groundwire_common.text.fields import Label


class ContentPart(BaseModel):
    type: str
    text: str = ""


class CompletionMessage(BaseModel):
    role: str
    content: str | list[ContentPart] | None = None

    @property
    def text(self) -> str:
        if isinstance(self.content, list):
            return "\n".join(part.text for part in self.content if part.type == "text")
        return self.content or ""


class CompletionRequest(BaseModel):
    model: Label = Field("groundwire", description="Picks the persona. Any other name is Default.")
    messages: list[CompletionMessage] = Field(
        min_length=1, max_length=1000, description="The last from the user is the question."
    )
    stream: bool | None = False
    filters: Filters | None = Field(None, description="An addition to OpenAI's fields.")


class AssistantMessage(Reply):
    role: Literal["assistant"] = "assistant"
    content: str


class Choice(Reply):
    index: int = 0
    message: AssistantMessage
    finish_reason: Literal["stop"] = "stop"


class Completion(Reply):
    id: str
    object: Literal["chat.completion"] = "chat.completion"
    created: int
    model: str
    choices: list[Choice]
    citations: list[Citation] = Field(description="An addition to OpenAI's fields.")


class Model(Reply):
    id: str
    object: Literal["model"] = "model"
    created: int = 0
    owned_by: str = "groundwire"


class Models(Reply):
    object: Literal["list"] = "list"
    data: list[Model]
