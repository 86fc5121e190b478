from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from groundwire_ingestor.formats.markdown.anchors import Anchors

REPOSITORY = Path(__file__).parents[1]
PAGES = [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/*.md"))]


def rendered(page):
    return LexborHTMLParser(MarkdownIt().enable("table").render(page.read_text("utf-8")))


def anchors_of(page):
    anchors = Anchors()
    return {anchors.next(heading.text()) for heading in rendered(page).css("h1,h2,h3,h4,h5,h6")}


def broken_links(page):
    for element in rendered(page).css("a[href], img[src]"):
        link = element.attrs.get("href") or element.attrs["src"]
        scheme, _, path, _, anchor = map(unquote, urlsplit(link))
        if scheme:
            continue
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            yield link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_and_anchor_resolves(page):
    assert list(broken_links(page)) == []


def test_a_missing_file_or_heading_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A `title`\n\n[a](#a-title) [b](page.md#other) ![c](gone.png)")

    assert list(broken_links(page)) == ["page.md#other", "gone.png"]
