"""The rows of a Markdown or HTML table, gathered as its tags go by."""

from typing import Any

from groundwire_ingestor.formats.markdown.markup import MalformedError

_MAX_SPAN = 50
_MAX_HEADER = 10_000


class Table:
    def __init__(self) -> None:
        self.depth = 1
        """Above 1 in a table within a cell, which is read as that cell's text."""
        self.in_cell = False
        self._rows: list[list[str]] = [[]]
        self._has_header = True
        self._spans = (1, 1)
        self._from_above: dict[int, tuple[str, int]] = {}

    def start_row(self) -> None:
        if self._rows[-1]:
            self._rows.append([])

    def start_cell(self, tag: str, attributes: dict[str, Any]) -> None:
        self.in_cell = True
        self._has_header &= tag == "th" or len(self._rows) > 1
        self._spans = (_span(attributes, "rowspan"), _span(attributes, "colspan"))

    def end_cell(self, text: str) -> None:
        self.in_cell = False
        row, (height, width) = self._rows[-1], self._spans
        self._fill_from_above()
        for cell in [text, *[""] * (width - 1)]:
            self._from_above[len(row)] = (cell, len(self._rows) + height - 1)
            row.append(cell)
        self._fill_from_above()

    def header_and_rows(self) -> tuple[list[str], list[list[str]]]:
        if not self._has_header:
            return [], self._rows
        # Every row carries the header, so its length multiplies.
        if sum(len(cell) + 1 for cell in self._rows[0]) > _MAX_HEADER:
            raise MalformedError(f"a table's header is over {_MAX_HEADER:,} characters")
        return self._rows[0], self._rows[1:]

    def _fill_from_above(self) -> None:
        """A cell that spans rows is repeated in each, so that a row can be quoted alone."""
        row = self._rows[-1]
        while (above := self._from_above.get(len(row))) and above[1] >= len(self._rows):
            row.append(above[0])


def _span(attributes: dict[str, Any], name: str) -> int:
    value = next((v for key, v in attributes.items() if key.lower() == name), None)
    is_number = isinstance(value, str) and value.isdecimal() and len(value) < 6
    return min(max(int(str(value)), 1), _MAX_SPAN) if is_number else 1
