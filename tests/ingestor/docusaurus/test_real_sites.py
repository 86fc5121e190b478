import re

import pytest

from tests.support.folders import read_documents
from tests.support.shared_data import REPOSITORY, shared_data

MARKUP = re.compile(r"</?[A-Za-z][^<>]*>|^(?:import|export) .*|:::\w+|\{/\*|<!--|\{#[\w-]+\}")


@pytest.mark.parametrize(("name", "pages"), [("docusaurus-docs", 80), ("robotics-textbook", 36)])
async def test_a_real_site_reads_with_no_markup_in_its_prose(name, pages):
    folder = shared_data(name)

    documents = await read_documents(folder)

    leaks = []
    for file, document in documents.items():
        source = (folder / file).read_text().replace("\\|", "|")
        code = "\n".join(re.findall(r"`[^`\n]+`", source))
        for section in document.sections:
            prose = [document.text[b.start : b.end] for b in section.blocks if b.kind != "code"]
            found = (
                match for text in [*prose, *section.headings] for match in MARKUP.findall(text)
            )
            leaks += [(file, match) for match in found if match not in code]
    assert len(documents) == pages
    assert leaks == []


async def test_the_sample_handbook_is_a_book_and_the_visa_guide_is_not():
    handbook = await read_documents(REPOSITORY / "examples/handbook")
    guide = await read_documents(REPOSITORY / "examples/guia-de-visas")

    battery = handbook["docs/01-hardware/01-battery.mdx"].metadata
    assert (battery.path, battery.module_id, battery.chapter_id) == ("/hardware/battery", 1, 1)
    assert {(d.metadata.country, d.metadata.chapter_id) for d in guide.values()} == {
        ("US", None),
        ("CA", None),
        ("ES", None),
    }
