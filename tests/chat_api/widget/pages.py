"""A site that embeds the widget, and the widget as a reader works it."""

from contextlib import contextmanager
from html import escape

from markdown_it import MarkdownIt
from playwright.async_api import expect
from starlette.applications import Starlette
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from tests.support.loopback import serving

FILLER = "\n\n".join(f"Reading room {number} is on the first floor." for number in range(40))
PAGES = {
    "loans": f"""# Loans

## Rooms

{FILLER}

## Renewing

You can renew a book twice, by e-mail or at the desk (ask for form R&D-2).

## Fines

| Item | Fine per day |
| --- | --- |
| Novel | 20 cents |
| Laptop | 5 euros |
""",
    "workshop": """# Workshop

## Charging the battery

Charge the lithium battery of the drill in the fireproof box, and never leave it unattended.
""",
    "horario": """# Horario

## Sábados

La biblioteca abre los sábados de diez de la mañana a dos de la tarde.
""",
}
HOW_TO_RENEW = "How many times can I renew a book?"
_STRICT = "default-src 'none'; style-src 'self'; require-trusted-types-for 'script'"


class Site:
    """Its pages have a strict Content-Security-Policy, and a test may change their script tag."""

    def __init__(self):
        self.url = self.gateway_url = None
        self.reset()

    def reset(self):
        self.attributes, self.language, self.css = {}, "en", ""

    async def page(self, request):
        given = "".join(f' data-{k}="{escape(v)}"' for k, v in self.attributes.items())
        body = MarkdownIt("js-default").render(PAGES.get(request.path_params["name"], "# Home"))
        body = body.replace("<h2>Renewing", '<h2 id="renewing">Renewing')
        sources = f"script-src 'self' {self.gateway_url}; connect-src http://127.0.0.1:*"
        return HTMLResponse(
            f"""<!doctype html><html lang="{self.language}"><title>Library</title>
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <link rel="stylesheet" href="/site.css">
            <script src="{self.gateway_url}/widget.js"{given}></script><main>{body}</main>""",
            headers={"Content-Security-Policy": f"{_STRICT}; img-src 'self'; {sources}"},
        )

    async def style_sheet(self, request):
        return Response(self.css, media_type="text/css")


@contextmanager
def open_site():
    site = Site()
    routes = [Route("/site.css", site.style_sheet), Route("/{name:path}", site.page)]
    with serving(Starlette(routes=routes)) as site.url:
        yield site


class Widget:
    def __init__(self, page):
        self.page = page
        self.element = page.locator("groundwire-chat")
        self.dialog = self.element.get_by_role("dialog")
        self.launcher = self.element.locator(".launcher")
        self.input = self.dialog.get_by_role("textbox")
        self.exchanges = self.dialog.get_by_role("article")
        self.answer = self.exchanges.last.locator(".answer")
        self.cards = self.exchanges.last.locator(".citation")
        self.problem = self.dialog.locator(".problem").last

    def button(self, name):
        return self.element.get_by_role("button", name=name, exact=True)

    async def send(self, question):
        """Ask, and give the request's body."""
        await self.input.fill(question)
        async with self.page.expect_request("**/chat/stream") as sent:
            await self.input.press("Enter")
        return (await sent.value).post_data_json

    async def ask(self, question):
        """As `send`, but wait for the whole answer."""
        request = await self.send(question)
        await self.answered()
        return request

    async def answered(self):
        await expect(self.exchanges.last.locator(".tools")).to_be_visible()


async def select(locator):
    await locator.scroll_into_view_if_needed()
    await locator.select_text()


async def link_target(page):
    """The element whose words the browser has highlighted and scrolled to."""
    target = page.locator("main :target")
    await expect(target).to_be_in_viewport()
    return target
