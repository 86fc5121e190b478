"""The console's files. They hold no data, so anybody may load them."""

from functools import cache
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Header, Response
from fastapi.responses import RedirectResponse

from groundwire_common.errors import NotFoundError
from groundwire_common.ids import sha256

router = APIRouter(prefix="/console", include_in_schema=False)

_STATIC = Path(__file__).parent / "static"
_WIDGET_SCRIPTS = Path(__file__).parents[1] / "widget" / "scripts"
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_Header = Annotated[str, Header()]


@router.get("")
def console_page(if_none_match: _Header = "") -> Response:
    return console_file("index.html", if_none_match)


@router.get("/{name:path}")
def console_file(name: str, if_none_match: _Header = "") -> Response:
    if not name:
        # The page's addresses are relative, so that it works under a proxy's prefix.
        return RedirectResponse("../console")
    if not (path := _files().get(name)):
        raise NotFoundError("file", name)
    text = path.read_text(encoding="utf-8")
    headers = _HEADERS | {"ETag": f'"{sha256(text)[:20]}"'}
    if headers["ETag"] in if_none_match:
        return Response(status_code=304, headers=headers)
    return Response(text, headers=headers, media_type=_MEDIA_TYPES[path.suffix])


@cache
def _files() -> dict[str, Path]:
    """By name. The console builds its DOM and renders Markdown with the widget's modules."""
    return {
        prefix + path.relative_to(folder).as_posix(): path
        for prefix, folder in (("", _STATIC), ("widget/", _WIDGET_SCRIPTS))
        for path in folder.rglob("*")
        if path.suffix in _MEDIA_TYPES
    }
