"""Writes a sheet's rows to a document."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest

from groundwire_common.documents.builder import DocumentBuilder
from groundwire_common.documents.structure import ParsedDocument
from groundwire_common.errors import IngestionError
from groundwire_common.text.tables import Row, csv_rows, find_table
from groundwire_ingestor.formats.limits import Limits
from groundwire_ingestor.formats.names import title_from_name


def read_csv(text: str, name: str, limits: Limits) -> ParsedDocument:
    builder = DocumentBuilder()
    write_sheet(builder, csv_rows(text, name), name, limits)
    return builder.build(title_from_name(name))


def write_sheet(builder: DocumentBuilder, rows: Iterable[Row], name: str, limits: Limits) -> None:
    allowed = list(islice(rows, limits.max_rows + 1))
    if len(allowed) > limits.max_rows:
        raise IngestionError(name, f"it is over the limit of {limits.max_rows:,} rows; split it")
    for table in map(find_table, _stacked_tables(allowed)):
        titles = [" ".join(row.filled) for row in table.titles]
        # As a heading, the title goes with every row: it often says the year or the country.
        builder.heading(2, titles[0] if titles else "")
        for note in titles[1:]:
            builder.paragraph(note)
        header, cells = table.header, [row.cells for row in table.rows]
        if cells and _is_subheader(table.rows[0], header):
            columns = zip_longest(header, cells.pop(0), fillvalue="")
            header = tuple(" ".join(dict.fromkeys(names)) for names in columns)
        builder.records(header, cells)


def _is_subheader(row: Row, header: Sequence[str]) -> bool:
    """Whether a name spans several columns, and this row tells them apart."""
    names = list(filter(None, header))
    shares_corner = row.cells[0] in {"", *header[:1]}
    return len(set(names)) < len(names) and shares_corner and not row.has_figures


def _stacked_tables(rows: Sequence[Row]) -> Iterator[Sequence[Row]]:
    """Another table starts with a gap, a title, a row of names, and a row with figures."""
    start = 0
    for index in range(2, len(rows) - 2):
        above, title, names, first = rows[index - 1 : index + 3]
        is_title = len(title.filled) == 1 and title.line > above.line + 1
        is_header = len(names.filled) > 1 and not names.has_figures and first.has_figures
        if is_title and is_header and above.has_figures:
            yield rows[start:index]
            start = index
    yield rows[start:]
