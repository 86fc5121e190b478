"""Any supported file, from any source, to a document.

Bytes become text through `groundwire_common.text.decoding.decode_text`.
"""

from collections.abc import Callable
from typing import Self, TypeVar

from groundwire_common.documents.structure import ParsedDocument
from groundwire_common.errors import IngestionError
from groundwire_ingestor.formats.detection import SUFFIXES, Format, charset_of, format_of
from groundwire_ingestor.formats.isolation import WorkerPool
from groundwire_ingestor.formats.limits import Limits, megabytes
from groundwire_ingestor.formats.names import file_path

__all__ = ["DocumentReader", "Limits"]
T = TypeVar("T")


class DocumentReader:
    """Every fault of a document is an `IngestionError` that names its cause."""

    def __init__(self, limits: Limits | None = None) -> None:
        self._limits = limits or Limits()
        self._workers = WorkerPool(self._limits)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._workers.close()

    @property
    def max_bytes(self) -> int:
        return self._limits.max_bytes

    @staticmethod
    def supports(name: str) -> bool:
        return file_path(name).suffix.lower() in SUFFIXES

    async def read(
        self,
        data: bytes,
        name: str,
        media_type: str | None = None,
        *,
        selector: str | None = None,
        url: str | None = None,
    ) -> ParsedDocument:
        if len(data) > self.max_bytes:
            raise IngestionError(name, f"it is over the limit of {megabytes(self.max_bytes)}")
        kind = format_of(name, media_type)
        charset = charset_of(media_type)
        return await self.run(name, _parse, kind, data, name, charset, selector, url, self._limits)

    async def run(self, name: str, function: Callable[..., T], *arguments: object) -> T:
        """Call a module-level function under the same limits of time and memory as a parser."""
        return await self._workers.run(name, function, *arguments)


def _parse(
    kind: Format,
    data: bytes,
    name: str,
    charset: str | None,
    selector: str | None,
    url: str | None,
    limits: Limits,
) -> ParsedDocument:
    # This runs in a worker, which loads only the libraries of the formats that it meets.
    from groundwire_common.text.decoding import decode_text

    match kind:
        case Format.MARKDOWN:
            from groundwire_ingestor.formats.markdown import read_markdown

            return read_markdown(decode_text(data, name), name)
        case Format.HTML:
            from groundwire_ingestor.formats.html import read_html

            return read_html(decode_text(data, name), name, selector=selector, url=url)
        case _:
            from groundwire_ingestor.formats.text import read_text

            return read_text(decode_text(data, name), name)
