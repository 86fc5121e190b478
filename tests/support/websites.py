"""A web site on loopback whose every reply a test can script."""

import hashlib
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit


@dataclass
class Request:
    method: str
    target: str
    path: str
    query: dict
    headers: dict
    body: bytes
    time: float
    status: int = 0


@dataclass
class Answer:
    body: object = b""
    """Text, bytes, or an iterator of bytes to stream with no length."""
    status: int = 200
    headers: dict = field(default_factory=dict)


def html_page(text, title="A page"):
    return f"<!doctype html><title>{title}</title><nav>Menu</nav><main><p>{text}</p></main>"


def sitemap(urls, kind="url"):
    root = "urlset" if kind == "url" else "sitemapindex"
    entries = "".join(f"<{kind}><loc> {escape(url)} </loc></{kind}>" for url in urls)
    return f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'


def rss(*items):
    """Each item is a dict of its elements. `content` is the full text."""

    def element(name, text):
        name = "content:encoded" if name == "content" else name
        return f"<{name}>{escape(text)}</{name}>"

    body = "".join(f"<item>{''.join(element(*p) for p in item.items())}</item>" for item in items)
    return (
        '<?xml version="1.0"?><rss version="2.0" '
        'xmlns:content="http://purl.org/rss/1.0/modules/content/">'
        f"<channel><title>News</title>{body}</channel></rss>"
    )


class Website:
    def __init__(self, port):
        self.port = port
        self.url = f"http://127.0.0.1:{port}"
        self.routes = {}
        """By path: an Answer, or a function from a Request to one."""
        self.fallback = Answer("Not found", 404)
        self.intercept = lambda request: None
        """May give an Answer in place of the route's."""
        self.requests = []

    def serve(self, path, body, media_type="text/html; charset=utf-8"):
        """Serve a file with an ETag, and give its URL."""
        data = body.encode() if isinstance(body, str) else body
        etag = f'"{hashlib.sha256(data).hexdigest()[:16]}"'
        self.routes[path] = Answer(data, headers={"Content-Type": media_type, "ETag": etag})
        return self.url + path

    def answer(self, path, status, body=b"", **headers):
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        self.routes[path] = Answer(body, status, named)
        return self.url + path

    def statuses(self, path):
        return [request.status for request in self.requests if request.path == path]

    def reply_to(self, request):
        self.requests.append(request)
        route = self.intercept(request) or self.routes.get(request.path, self.fallback)
        answer = route(request) if callable(route) else route
        if answer.headers.get("ETag", "") == request.headers.get("if-none-match"):
            answer = Answer(status=304)
        request.status = answer.status
        return answer


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        headers = {name.lower(): value for name, value in self.headers.items()}
        body = self.rfile.read(int(headers.get("content-length", 0)))
        query = dict(parse_qsl(url.query))
        request = Request(
            self.command, self.path, unquote(url.path), query, headers, body, time.monotonic()
        )
        answer = self.server.site.reply_to(request)
        content = answer.body.encode() if isinstance(answer.body, str) else answer.body
        is_whole = isinstance(content, bytes)
        self.send_response(answer.status)
        length = {"Content-Length": len(content)} if is_whole else {}
        for name, value in (length | answer.headers).items():
            self.send_header(name, value)
        self.end_headers()
        try:
            for chunk in [content] if is_whole else content:
                self.wfile.write(chunk)
        except ConnectionError:
            pass

    do_POST = do_GET

    def log_message(self, *_):
        pass


@contextmanager
def open_website():
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.site = Website(server.server_port)
        thread = threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True)
        thread.start()
        try:
            yield server.site
        finally:
            server.shutdown()
