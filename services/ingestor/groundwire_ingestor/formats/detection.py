"""Which format a document is in."""

from email.message import Message
from enum import Enum, auto

from groundwire_common.errors import IngestionError
from groundwire_ingestor.formats.names import file_path


class Format(Enum):
    TEXT = auto()
    MARKDOWN = auto()
    HTML = auto()
    PDF = auto()
    DOCX = auto()
    CSV = auto()
    XLSX = auto()


SUFFIXES = {
    ".md": Format.MARKDOWN,
    ".mdx": Format.MARKDOWN,
    ".markdown": Format.MARKDOWN,
    ".txt": Format.TEXT,
    ".html": Format.HTML,
    ".htm": Format.HTML,
    ".xhtml": Format.HTML,
    ".pdf": Format.PDF,
    ".docx": Format.DOCX,
    ".csv": Format.CSV,
    ".tsv": Format.CSV,
    ".xlsx": Format.XLSX,
}
_OFFICE = "application/vnd.openxmlformats-officedocument"
_MEDIA_TYPES = {
    "text/markdown": Format.MARKDOWN,
    "text/x-markdown": Format.MARKDOWN,
    "text/mdx": Format.MARKDOWN,
    "text/html": Format.HTML,
    "application/xhtml+xml": Format.HTML,
    "application/pdf": Format.PDF,
    f"{_OFFICE}.wordprocessingml.document": Format.DOCX,
    "text/csv": Format.CSV,
    "text/tab-separated-values": Format.CSV,
    f"{_OFFICE}.spreadsheetml.sheet": Format.XLSX,
}


def format_of(data: bytes, name: str, media_type: str | None) -> Format:
    # Download links such as `form.php?id=7` have neither a true suffix nor a true media type.
    if data.startswith((b"%PDF-1.", b"%PDF-2.")):
        return Format.PDF
    essence = (media_type or "").partition(";")[0].strip().lower()
    suffix = file_path(name).suffix.lower()
    if known := _MEDIA_TYPES.get(essence) or SUFFIXES.get(suffix):
        return known
    # Servers call Markdown and CSV `text/plain` too, so it counts for less than a suffix.
    if essence == "text/plain":
        return Format.TEXT
    found = suffix or essence or "no file suffix"
    raise IngestionError(name, f"its format ({found}) is not one of {', '.join(SUFFIXES)}")


def charset_of(media_type: str | None) -> str | None:
    header = Message()
    header["Content-Type"] = media_type or ""
    return header.get_content_charset()
