"""Record in built.json what `docusaurus build` makes of site/.

(cd examples/handbook && npm install)
python -m tests.ingestor.docusaurus.regenerate examples/handbook/node_modules
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import unquote, urlsplit

import lxml.html

HERE = Path(__file__).parent
DOCS_OPTIONS = "sidebarPath: './sidebars.ts'"
# Each build is of the same site, with these replacements in its config.
BUILDS = {
    "defaults": {},
    "trailing slashes, and the current version first": {
        "  baseUrl,": "  baseUrl, trailingSlash: true,",
        DOCS_OPTIONS: DOCS_OPTIONS + ", routeBasePath: 'learn/it', lastVersion: 'current', "
        "versions: {'1.0': {path: 'old'}}",
    },
    "no trailing slashes, and docs at the root": {
        "  baseUrl,": "  baseUrl, trailingSlash: false,",
        DOCS_OPTIONS: DOCS_OPTIONS + ", routeBasePath: '/', onlyIncludeVersions: ['current']",
    },
}


def copy_site(build, destination):
    site = shutil.copytree(HERE / "site", destination / "site")
    config = site / "docusaurus.config.ts"
    for old, new in BUILDS[build].items():
        config.write_text(config.read_text().replace(old, new))
    return site


def built_pages(site, node_modules):
    """Each listed page's route, the page after it, and the ids of its headings in the HTML."""
    (site / "node_modules").symlink_to(node_modules)
    (site / "package.json").write_text("{}")
    subprocess.run([node_modules / ".bin/docusaurus", "build", "--no-minify"], cwd=site, check=True)
    pages = {}
    for locale in ("en", "es-MX"):
        for page in json.loads((site / f"pages-{locale}.json").read_text()):
            source = page["source"].removeprefix("@site/")
            if not page["unlisted"] and source.startswith("i18n/") == (locale != "en"):
                pages[source] = served(site / "build", page["permalink"])
                if following := page.get("next"):
                    pages[source]["next"] = served(site / "build", following["permalink"])["route"]
    return dict(sorted(pages.items()))


def served(build, permalink):
    path = permalink.removeprefix("/book/").strip("/")
    file = next(f for f in (build / path / "index.html", build / f"{path}.html") if f.is_file())
    page = lxml.html.fromstring(file.read_text())
    [canonical] = page.xpath("//link[@rel='canonical']/@href")
    headings = "//article//*[self::h1 or self::h2 or self::h3 or self::h4 or self::h5 or self::h6]"
    return {
        "route": unquote(urlsplit(canonical).path),
        "anchors": [id for id in page.xpath(f"{headings}/@id") if id != "footnote-label"],
    }


def main():
    node_modules = Path(sys.argv[1]).resolve()
    recorded = {}
    for build in BUILDS:
        with tempfile.TemporaryDirectory() as folder:
            recorded[build] = built_pages(copy_site(build, Path(folder)), node_modules)
    (HERE / "built.json").write_text(json.dumps(recorded, indent=1, ensure_ascii=False) + "\n")


if __name__ == "__main__":
    main()
