"""A consulate's page of rules, on a loopback server of its own."""

import contextlib
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

_PATH = "/appointments"
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Consular appointments (sample)</title>
<main>
<h1>Consular appointments (sample)</h1>
<p>This is a sample page. The consulate and its rules are invented.</p>
<h2 id="fee">Booking fee</h2>
<p>The fee for booking a consular appointment is {fee} USD. It is paid online, by card.</p>
<h2 id="rescheduling">Rescheduling</h2>
<p>You must ask to move a consular appointment at least {notice} days before its date.</p>
<h2 id="bring">What to bring</h2>
<ul><li>Your passport and the booking receipt.</li>{extra}</ul>
</main>
"""


@dataclass
class ChangingPage:
    url: str = ""
    revision: int = 0

    def html(self) -> str:
        return _PAGE.format(
            fee=40 + 15 * self.revision,
            notice=10 if self.revision else 3,
            extra="<li>Proof of address is now required.</li>" if self.revision else "",
        )


@contextlib.contextmanager
def serve_page() -> Iterator[ChangingPage]:
    page = ChangingPage()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if self.path != _PATH:
                self.send_error(HTTPStatus.NOT_FOUND)
                return
            body = page.html().encode()
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        page.url = f"http://127.0.0.1:{server.server_port}{_PATH}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield page
        finally:
            server.shutdown()
