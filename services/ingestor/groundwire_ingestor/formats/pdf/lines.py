"""The lines of a page, with their places and type sizes."""

import math
import re
from collections.abc import Iterator
from ctypes import c_double
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import pypdfium2
import pypdfium2.raw as pdfium

from groundwire_ingestor.formats.text import BULLET, NUMBERING

LINE_END_HYPHEN = "\ufffe"
"""What PDFium gives for a hyphen that ends a line."""
_WORD = re.compile(r"[^\s\ufffe]+\ufffe?")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_DIGIT = re.compile(r"[0-9]")
# In ems.
_CELL_GAP = 1.1
_RAISED = 0.2


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    left: float
    right: float
    baseline: float
    size: float


@dataclass(frozen=True)
class Line:
    page: int
    text: str
    cells: tuple[str, ...]
    """Its text, cut at gaps as wide as those between a table's columns."""
    left: float
    right: float
    baseline: float
    """Rises towards the top of the page."""
    size: float

    @cached_property
    def is_item(self) -> bool:
        return bool(BULLET.match(self.text) or NUMBERING.match(self.text))


def page_lines(page: pypdfium2.PdfPage, number: int) -> list[Line]:
    lines: list[list[Word]] = []
    for word in _words(page.get_textpage()):
        if not lines or not _is_beside(last := lines[-1][-1], word):
            lines.append([word])
        elif word.left - last.right < 0.1 * last.size:
            is_raised = word.baseline > last.baseline + _RAISED * last.size
            text = word.text.translate(_SUPERSCRIPTS) if is_raised else word.text
            lines[-1][-1] = replace(last, text=last.text + text, right=word.right)
        else:
            lines[-1].append(word)
    return [_line(words, number) for words in lines]


def _is_beside(last: Word, word: Word) -> bool:
    is_level = abs(word.baseline - last.baseline) < 0.6 * max(last.size, word.size)
    return is_level and not last.text.endswith(LINE_END_HYPHEN)


def _line(words: list[Word], page: int) -> Line:
    main = sorted(words, key=lambda word: word.size)[len(words) // 2]
    cells = [[words[0].text]]
    for last, word in pairwise(words):
        follows_marker = last is words[0] and not re.search(r"\w{3}|^\w+$", last.text)
        if word.left - last.right > _CELL_GAP * main.size and not follows_marker:
            cells.append([])
        cells[-1].append(word.text)
    texts = tuple(map(" ".join, cells))
    left, right = min(w.left for w in words), max(w.right for w in words)
    return Line(page, " ".join(texts), texts, left, right, main.baseline, main.size)


def _words(textpage: pypdfium2.PdfTextPage) -> Iterator[Word]:
    raw = textpage.raw
    # One character for each of PDFium's, so that an index into the text finds its place.
    text = "".join(
        chr(min(pdfium.FPDFText_GetUnicode(raw, index), 0x10FFFF))
        for index in range(textpage.count_chars())
    ).replace("\x02", LINE_END_HYPHEN)
    return (_word(textpage, found[0], found.start()) for found in _WORD.finditer(text))


def _word(textpage: pypdfium2.PdfTextPage, text: str, start: int) -> Word:
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFText_GetMatrix(textpage.raw, start, matrix)
    size = abs(pdfium.FPDFText_GetFontSize(textpage.raw, start)) * math.hypot(matrix.c, matrix.d)
    # Places are measured along the text, so a page that lies on its side reads the same.
    angle = math.atan2(matrix.b, matrix.a)
    cos, sin = math.cos(angle), math.sin(angle)

    def origin(offset: int) -> tuple[float, float]:
        x, y = c_double(), c_double()
        pdfium.FPDFText_GetCharOrigin(textpage.raw, start + offset, x, y)
        return x.value * cos + y.value * sin, y.value * cos - x.value * sin

    def as_printed(digit: re.Match[str]) -> str:
        # Or a fee of 80 with a footnote would read as 801.
        is_raised = origin(digit.start())[1] > baseline + _RAISED * size
        return digit[0].translate(_SUPERSCRIPTS) if is_raised else digit[0]

    left, baseline = origin(0)
    x0, y0, x1, y1 = textpage.get_charbox(start + len(text) - 1, loose=True)
    return Word(
        text=_whole_characters(_DIGIT.sub(as_printed, text)).translate(_LIGATURES),
        left=left,
        right=max(x0 * cos, x1 * cos) + max(y0 * sin, y1 * sin),
        baseline=baseline,
        size=round(size * 2) / 2 or 1,
    )


def _whole_characters(text: str) -> str:
    """Joins the surrogate pairs that PDFium gives for an emoji or a rare character."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
