"""What people say about a source, through the API, on the command line or in a file."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from groundwire_common.clock import UtcTime
from groundwire_common.documents.structure import DocumentMetadata
from groundwire_common.records.tables.sources import SourceType, Visibility
from groundwire_common.source_configs import Several
from groundwire_common.text.fields import Label, LongText


def _upper(value: object) -> object:
    return value.strip().upper() if isinstance(value, str) else value


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


AnyCaseType = Annotated[SourceType, BeforeValidator(_upper)]
AnyCaseVisibility = Annotated[Visibility, BeforeValidator(_lower)]
Name = Annotated[LongText, Field(max_length=2000)]
"""Long enough for a path or a URL, and short enough for PostgreSQL's index."""
_Language = Annotated[str, StringConstraints(pattern=r"^[a-z]{2}$"), BeforeValidator(_lower)]


class Strict(BaseModel):
    """A misspelt field is an error, and a value is never repeated in one: it may be a secret."""

    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True, coerce_numbers_to_str=True)


class GivenMetadata(Strict):
    author: Label | None = None
    published_at: UtcTime | None = None
    language: _Language | None = None
    tags: Several[Label] = []
    country: Label | None = None
    visa_type: Label | None = None

    def stored(self) -> DocumentMetadata:
        return DocumentMetadata.model_validate(self.model_dump())


class SourceDefinition(Strict):
    name: Name
    type: AnyCaseType
    config: dict[str, Any] = {}
    visibility: AnyCaseVisibility = Visibility.PUBLIC
    default_metadata: GivenMetadata = GivenMetadata()
    alert_on_change: bool | None = Field(
        default=None, description="Unset, it is true for pages, feeds and official accounts' posts."
    )
    is_active: bool = True


class SourceChanges(Strict):
    """A merge patch: what is left out stays, and null removes a field of the two mappings."""

    name: Name | None = None
    config: dict[str, Any] = {}
    visibility: AnyCaseVisibility | None = None
    default_metadata: GivenMetadata = GivenMetadata()
    alert_on_change: bool | None = None
    is_active: bool | None = None
