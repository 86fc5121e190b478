import json

import pytest

from groundwire_common.errors import IngestionError
from tests.ingestor.docusaurus.regenerate import BUILDS, HERE, copy_site
from tests.support.folders import read_documents, write_files

SITE = HERE / "site"
SPANISH = "i18n/spanish/docusaurus-plugin-content-docs"


def built(build):
    return json.loads((HERE / "built.json").read_text())[build]


@pytest.mark.parametrize("build", BUILDS)
async def test_routes_and_anchors_are_those_of_a_real_build(build, tmp_path):
    documents = await read_documents(copy_site(build, tmp_path))

    assert {
        name: (document.metadata.path, [s.anchor for s in document.sections if s.anchor])
        for name, document in documents.items()
    } == {name: (page["route"], page["anchors"]) for name, page in built(build).items()}


async def test_chapters_follow_the_sidebar_of_a_real_build():
    documents = await read_documents(SITE)
    chapters = {d.metadata.path: d.metadata.chapter_id for d in documents.values()}

    steps = {
        chapters[page["next"]] - chapters[page["route"]]
        for name, page in built("defaults").items()
        if "next" in page and not name.startswith("i18n/")
    }

    assert steps == {1}


async def test_a_page_knows_its_version_locale_and_original():
    documents = await read_documents(SITE)

    def facts(name):
        page = documents[name].metadata
        return page.site_version, page.locale, page.edition, page.is_latest, page.language

    assert facts("docs/intro.md") == ("current", "en", "/book/docs/next/", False, None)
    assert facts("versioned_docs/version-2.0/intro.md") == ("2.0", "en", "/book/docs/", True, None)
    old = f"{SPANISH}/version-1.0/intro.md"
    assert facts(old) == ("1.0", "es-MX", "/book/es-MX/docs/1.0/", False, "es")
    same = documents[old].metadata.translation_of
    assert {name for name, d in documents.items() if d.metadata.translation_of == same} == {
        old,
        "versioned_docs/version-1.0/intro.md",
    }


@pytest.mark.parametrize("base_url", ["https://example.org", "https://example.org/docs/"])
async def test_a_bare_docs_folder_is_served_under_docs(tmp_path, base_url):
    files = {
        "02-billing/01-refunds.md": "",
        "setup/setup.md": "",
        "misc/a.md": "---\nslug: /faq\n---",
    }

    documents = await read_documents(write_files(tmp_path, files), base_url=base_url)

    assert [documents[name].metadata.url for name in files] == [
        "https://example.org/docs/billing/refunds",
        "https://example.org/docs/setup/",
        "https://example.org/docs/faq",
    ]


@pytest.mark.parametrize(
    ("options", "url"),
    [
        ({}, None),
        ({"base_url": "https://a.org"}, "https://a.org/book/docs/next/misc/gu%C3%ADa"),
        ({"base_url": "https://a.org/book"}, "https://a.org/book/docs/next/misc/gu%C3%ADa"),
        ({"base_url": "https://a.org/book/docs"}, "https://a.org/book/docs/next/misc/gu%C3%ADa"),
        (
            {"base_url": "https://a.org/b", "route_base_path": "/"},
            "https://a.org/b/next/misc/gu%C3%ADa",
        ),
    ],
)
@pytest.mark.parametrize("part", ["docs", "docs/misc/guía.md"])
async def test_part_of_a_site_keeps_its_routes_and_is_answered_from(part, options, url):
    documents = await read_documents(SITE / part, **options)

    [page] = [d.metadata for name, d in documents.items() if name.endswith("guía.md")]
    assert (page.url, page.is_latest) == (url, True)


@pytest.mark.parametrize(
    "config",
    [
        "module.exports = {url: 'u', baseUrl: `/b/`, presets: [['classic', {docs: OPTIONS}]]};",
        "const docs = OPTIONS; export default async function create() { return {url: x(/'/),\n"
        "'baseUrl': \"/b/\", presets: [['@docusaurus/preset-classic', /** a */ ({docs})]]} }",
        "export default {url, baseUrl: '/b/', presets: [['classic', {docs: false}]], plugins: [\n"
        "['content-docs', {id: 'b', path: 'b'}], ['@docusaurus/plugin-content-docs', OPTIONS]]}",
    ],
)
async def test_a_config_is_read_however_it_is_written(tmp_path, config):
    config = config.replace("OPTIONS", "{path: './book', routeBasePath: 'read'}")
    files = {"docusaurus.config.js": config, "book/a.md": "", "README.md": "", "static/a.txt": ""}

    documents = await read_documents(write_files(tmp_path, files))

    assert {name: d.metadata.path for name, d in documents.items()} == {"book/a.md": "/b/read/a"}


async def test_a_site_whose_docs_are_missing_raises(tmp_path):
    with pytest.raises(IngestionError, match="give the docs folder"):
        await read_documents(write_files(tmp_path, {"docusaurus.config.js": ""}))
