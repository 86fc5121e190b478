"""Leaving out the sections under certain headings, such as a textbook's solutions."""

import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

from groundwire_common.documents.structure import ParsedDocument, Section
from groundwire_common.text.cleaning import fold, one_line

_SEPARATOR = "\n\n"
_NUMBER_OR_SYMBOLS = re.compile(r"^[\W\d]+")


def without_headings(document: ParsedDocument, patterns: Sequence[str]) -> ParsedDocument:
    """Less the text under these headings, subsections included. `*` stands for any text.

    Letter case, accents, a closing colon and a heading's number make no difference.
    """
    if not patterns:
        return document
    globs = [_plain(pattern).replace("[", "[[]") for pattern in patterns]
    texts, sections, length = [], [], 0
    for section, start, end in _spans(document):
        if any(_matches(heading, globs) for heading in section.headings):
            continue
        shift = length - start
        blocks = tuple(
            block.model_copy(update={"start": block.start + shift, "end": block.end + shift})
            for block in section.blocks
        )
        sections.append(section.model_copy(update={"blocks": blocks}))
        if end > start:
            texts.append(document.text[start:end])
            length += end - start + len(_SEPARATOR)
    return document.model_copy(update={"text": _SEPARATOR.join(texts), "sections": (*sections,)})


def _spans(document: ParsedDocument) -> Iterator[tuple[Section, int, int]]:
    """Where each section lies in the text, with its heading."""
    start = 0
    for section in document.sections:
        heading = section.headings[-1] if section.headings else ""
        end = section.blocks[-1].end if section.blocks else start + len(heading)
        # A PDF's next page goes on under a heading without repeating it.
        line = document.text[start : end + len(_SEPARATOR)].removesuffix(_SEPARATOR)
        if not section.blocks and line != heading:
            end = start
        yield section, start, end
        if end > start:
            start = end + len(_SEPARATOR)


def _matches(heading: str, globs: Sequence[str]) -> bool:
    whole = _plain(heading)
    spellings = {whole, _NUMBER_OR_SYMBOLS.sub("", whole)}
    return any(fnmatchcase(spelling, glob) for spelling in spellings for glob in globs)


def _plain(heading: str) -> str:
    return fold(one_line(heading)).rstrip(":. ")
