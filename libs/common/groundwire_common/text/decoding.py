"""Bytes, as editors and spreadsheets save them, to text."""

import chardet

from groundwire_common.errors import IngestionError

# A short Spanish file fits a dozen other code pages just as well, so those are not guessed at.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def decode_text(data: bytes, name: str) -> str:
    """The text, with no byte-order mark, and with `\\n` for every kind of line end."""
    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) or 1)[
        "encoding"
    ]
    if encoding is None:
        raise IngestionError(name, "it is binary, not text; save it as UTF-8 text")
    return data.decode(encoding, "replace").replace("\r\n", "\n").replace("\r", "\n")
