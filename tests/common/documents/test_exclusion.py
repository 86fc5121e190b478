import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundwire_common.documents.builder import DocumentBuilder
from groundwire_common.documents.exclusion import without_headings
from groundwire_ingestor.formats.markdown import read_markdown


def without(markdown, *patterns):
    return without_headings(read_markdown(markdown, "page.mdx"), patterns)


@pytest.mark.parametrize("heading", ["Solución", "SOLUCION:", "6.2 Solución", "✅ Solución"])
def test_a_section_goes_with_its_subsections_however_its_heading_is_typed(heading):
    page = without(
        f"# Motors\n\nAsk.\n\n## {heading}\n\n42\n\n### Why\n\nBecause.\n\n## Next\n\nRead on.",
        "solución",
    )

    assert page.text == "Motors\n\nAsk.\n\nNext\n\nRead on."
    assert [section.anchor for section in page.sections][-1] == "next"


def test_a_heading_that_only_holds_the_word_stays_unless_a_star_says_so():
    markdown = "## Solutions to leaks\n\nTighten it."

    assert "Tighten" in without(markdown, "Solutions").text
    assert without(markdown, "Solutions*").text == ""


def test_a_folded_solution_goes_too():
    markdown = "Ask.\n\n<details>\n<summary>Solution</summary>\n\nIt is 42.\n\n</details>\n\nGo on."

    page = without(markdown, "Solution")

    assert "42" not in page.text
    assert page.text.endswith("Go on.")


STEPS = st.lists(
    st.one_of(
        st.tuples(st.just("heading"), st.integers(1, 3), st.sampled_from(["Keep", "Drop"])),
        st.tuples(st.just("paragraph"), st.sampled_from(["Keep", "Some text"])),
        st.tuples(st.just("anchor"), st.just("page=2")),
    ),
    max_size=12,
)


@given(STEPS)
def test_what_stays_keeps_its_own_text(steps):
    def blocks(document):
        return [
            (section.headings, document.text[block.start : block.end])
            for section in document.sections
            for block in section.blocks
        ]

    builder = DocumentBuilder()
    for method, *arguments in steps:
        getattr(builder, method)(*arguments)
    whole = builder.build("Title")

    rest = without_headings(whole, ["Drop"])

    assert blocks(rest) == [block for block in blocks(whole) if "Drop" not in block[0]]
    assert "Drop" not in rest.text
    assert without_headings(whole, ["Absent"]) == whole
