"""On a versioned or translated site, answers come from the reader's version and locale."""

from collections.abc import Sequence

from groundwire_common.index.backend import Condition, Not, OneOf
from groundwire_common.retrieval.catalog import Catalog, Facets
from groundwire_common.retrieval.filters import Filters
from groundwire_common.retrieval.hits import Hit


def version_conditions(
    filters: Filters, edition: Facets | None, catalog: Catalog
) -> list[Condition]:
    """Leave out a site's other versions, but nothing that has no version."""
    versions = {each.site_version for each in catalog.facets if each.site_version}
    if filters.site_version or not versions:
        return []
    if edition and edition.site_version:
        others = sorted(versions - {edition.site_version})
        return [Not(OneOf("site_version", others))] if others else []
    return [OneOf("release", ["latest"])]


def one_locale_each(hits: Sequence[Hit], edition: Facets | None, language: str) -> list[Hit]:
    """Of a page found in several locales keep the reader's, else the asker's, else the best."""

    def distance(hit: Hit) -> tuple[bool, ...]:
        is_readers = edition is not None and hit.document.meta.locale == edition.locale
        return not hit.evidence.is_exact, not is_readers, hit.language != language

    chosen: dict[tuple[object, ...], str | None] = {}
    for hit in sorted(hits, key=distance):
        chosen.setdefault(_page(hit), hit.document.meta.locale)
    return [hit for hit in hits if chosen[_page(hit)] == hit.document.meta.locale]


def _page(hit: Hit) -> tuple[object, ...]:
    return hit.document.source_id, hit.document.meta.translation_of or hit.document.id
