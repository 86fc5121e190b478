"""What each type of source must and may be told. No config holds a secret."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar
from urllib.parse import parse_qs, urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    HttpUrl,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails

from groundwire_common.errors import SourceConfigurationError
from groundwire_common.records.tables.sources import SourceType
from groundwire_common.text.fields import Label, LongText

T = TypeVar("T")

_SECRET_PARAMETERS = {
    *("access_token", "api_key", "apikey", "auth_token", "client_secret", "password", "secret"),
    *("sig", "signature", "token", "x-amz-signature", "x-goog-signature"),
}


def _web_address(url: str) -> str:
    try:
        parsed = HttpUrl(url)
    except ValidationError:
        raise ValueError("must be a whole http:// or https:// address") from None
    names = {name.lower() for name in parse_qs(urlsplit(url).query)}
    if parsed.username or parsed.password or names & _SECRET_PARAMETERS:
        raise ValueError("must not hold credentials, since a config is stored and shown")
    return str(parsed)


def _cron_line(line: str) -> str:
    from croniter import CroniterError, croniter

    if len(line.split()) != 5 and not line.startswith("@"):
        raise ValueError("must be a cron line of five fields, such as '0 6 * * *'")
    try:
        croniter(line).get_next()
    except CroniterError:
        raise ValueError("must be a cron line that comes due, such as '0 6 * * *'") from None
    return line


def _time_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValueError("must be a time zone's name, such as Europe/Madrid") from None
    return name


def _css_selector(selector: str) -> str:
    from selectolax.lexbor import LexborHTMLParser, SelectolaxError

    try:
        LexborHTMLParser("<p>").css(selector)
    except SelectolaxError:
        raise ValueError("must be a CSS selector, such as 'main .fees'") from None
    return selector


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str | int) else value


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


WebAddress = Annotated[LongText, AfterValidator(_web_address)]
CronLine = Annotated[Label, AfterValidator(_cron_line)]
TimeZoneName = Annotated[Label, AfterValidator(_time_zone)]
Selector = Annotated[LongText, AfterValidator(_css_selector)]
Several = Annotated[
    list[T],
    Field(max_length=10_000),
    BeforeValidator(_as_list),
    AfterValidator(lambda values: list(dict.fromkeys(values))),
]
AnyCase = BeforeValidator(_lower)


class SourceConfig(BaseModel):
    # YAML reads an account's id, or a bucket called 2026, as a number.
    model_config = ConfigDict(
        extra="forbid", frozen=True, hide_input_in_errors=True, coerce_numbers_to_str=True
    )

    @model_validator(mode="before")
    @classmethod
    def _blank_means_absent(cls, config: Any) -> Any:
        if not isinstance(config, Mapping):
            return config
        return {
            name: value
            for name, value in config.items()
            if (value.strip() if isinstance(value, str) else value) not in (None, "", [])
        }

    def stored(self) -> dict[str, Any]:
        """For `Source.config`: equal for any two configs that mean the same."""
        return self.model_dump(mode="json", exclude_defaults=True)


class ScheduledConfig(SourceConfig):
    schedule: CronLine
    timezone: TimeZoneName = "UTC"


class KnowledgeConfig(SourceConfig):
    exclude: Several[Label] = []
    """Globs of paths to leave out, as in .gitignore."""
    exclude_headings: Several[Label] = []


class FolderConfig(ScheduledConfig, KnowledgeConfig):
    path: LongText
    base_url: WebAddress | None = None
    route_base_path: Label | None = None
    schedule: CronLine = "* * * * *"

    def allowed_path(self, roots: Sequence[Path]) -> Path:
        """The real path, if it lies under one of `roots` once its links are followed."""
        path = Path(self.path).resolve()
        if not any(path.is_relative_to(root.expanduser().resolve()) for root in roots):
            problem = "path must lie under a folder that GROUNDWIRE_FOLDER_ROOTS names"
            raise SourceConfigurationError(SourceType.FOLDER, problems=[problem])
        return path


class BlobConfig(ScheduledConfig, KnowledgeConfig):
    bucket: Annotated[Label, Field(pattern=r"^[\w][\w .-]*$")]
    prefix: LongText | None = None
    provider: Annotated[Literal["vercel", "s3"], AnyCase] | None = None
    """Unset, it is Vercel where that token is set, and otherwise S3."""
    base_url: WebAddress | None = None
    """Where readers can open the objects: links are this and the object's key."""
    schedule: CronLine = "*/15 * * * *"


class SanityConfig(ScheduledConfig, KnowledgeConfig):
    # Both go into the address that the token is sent to.
    project_id: Annotated[Label, Field(pattern=r"^[a-z0-9-]+$")]
    dataset: Annotated[Label, Field(pattern=r"^~?[a-z0-9_-]+$")]
    query: LongText
    base_url: WebAddress | None = None
    """Links are this and the document's slug, unless the query gives a `url`."""
    schedule: CronLine = "*/15 * * * *"


class WebConfig(ScheduledConfig, KnowledgeConfig):
    urls: Several[WebAddress]
    sitemap: WebAddress | None = None
    selector: Selector | None = None

    @model_validator(mode="wrap")
    @classmethod
    def _sitemap_stands_for_urls(cls, config: Any, validate: Any) -> Any:
        if isinstance(config, Mapping) and config.get("sitemap") and not config.get("urls"):
            config = {**config, "urls": ()}
        return validate(config)


class RssConfig(ScheduledConfig, KnowledgeConfig):
    feed_urls: Several[WebAddress]
    selector: Selector | None = None
    """For the page of an entry that has only a summary."""


class SocialConfig(ScheduledConfig):
    platform: Annotated[Literal["twitter", "facebook", "instagram"], AnyCase]
    accounts: Several[Annotated[Label, Field(pattern=r"^@?\w[\w.-]*$")]]
    watch: Annotated[Literal["mentions", "posts"], AnyCase] = "mentions"


class ManualConfig(KnowledgeConfig):
    pass


CONFIGS: Mapping[SourceType, type[SourceConfig]] = {
    SourceType.FOLDER: FolderConfig,
    SourceType.BLOB: BlobConfig,
    SourceType.SANITY: SanityConfig,
    SourceType.WEB: WebConfig,
    SourceType.RSS: RssConfig,
    SourceType.SOCIAL: SocialConfig,
    SourceType.MANUAL: ManualConfig,
}


def parse_config(type: SourceType, config: Mapping[str, Any]) -> SourceConfig:
    """The error names every field at fault, and never repeats a value."""
    model = CONFIGS[type]
    try:
        return model.model_validate(config)
    except ValidationError as error:
        faults = error.errors()
        missing = [_field(fault) for fault in faults if fault["type"] == "missing"]
        problems = [_problem(fault, model) for fault in faults if fault["type"] != "missing"]
        raise SourceConfigurationError(type, missing, problems) from None


def _field(fault: ErrorDetails) -> str:
    name, *places = fault["loc"] or ("config",)
    return f"{name}{''.join(f'[{place}]' for place in places)}"


def _problem(fault: ErrorDetails, model: type[SourceConfig]) -> str:
    if fault["type"] == "extra_forbidden":
        known = ", ".join(model.model_fields)
        return f"{_field(fault)} is unknown (secrets go in the environment; fields are {known})"
    if fault["type"] == "value_error":
        return f"{_field(fault)} {fault['ctx']['error']}"
    return f"{_field(fault)}: {fault['msg']}"
