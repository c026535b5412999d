"""From text to a table: lines, records, header and rows, and then columns."""

from pycore.errors import InputError
from pycore.inputs.values import one_of
from pycore.table.body import aligned, doubts_about, pad, rows_of
from pycore.table.columns import Undecided, read_column
from pycore.table.header import Shape, names_of
from pycore.table.headings import heading_of
from pycore.table.markers import Markers
from pycore.table.model import Column, Mark, Table
from pycore.table.records import Record, declared_separator, find_separator, records_of
from pycore.table.screening import check_columns, check_size, screened_lines
from pycore.work import Work, finish, portion

CELLS_AT_ONCE = 5000
SPARE = 0.02  # for titles, comments and totals, which do not count towards the limit


def read_table(text: str, decimal: str | None = None) -> Table:
    """Read a CSV file, or one like it, as people save them.

    `decimal` says whether 1.234 has a decimal point or 1,234 a decimal comma, in a column that
    does not show which. Without it the rest of the file must, or `AmbiguousNumber` is raised.
    """
    return finish(read_table_steps(text, decimal))


def read_table_steps(text: str, decimal: str | None = None) -> Work[Table]:
    """`read_table`, yielding the fraction done."""
    if decimal is not None:
        one_of(decimal, "decimal", ".,")
    lines = screened_lines(text)
    if separator := declared_separator(lines[0]):
        lines[0] = ""
    separator = separator or find_separator(lines)
    records = yield from portion(_records(lines, separator), 0.0, 0.3)

    shape = Shape.of(records)
    header, above, start = heading_of(records, shape, lines)
    rows, skipped = rows_of(records[start:], header, shape)
    if not rows:
        raise InputError(f"There are no rows of data below line {records[start - 1].line}.")
    check_size(len(rows), shape.width)
    # Between spaces an empty cell leaves no trace, so it could have been anywhere in its row.
    padded = [] if separator == " " else pad(header, rows, shape)
    given = aligned(header, rows)
    if given and not given[0].startswith("# of "):
        given[0] = given[0].removeprefix("# ")

    cells = list(zip(*(row.cells for row in rows), strict=True))
    named = {j for j, name in enumerate(given) if name.strip()}
    positions = [j for j, column in enumerate(cells) if j in named or any(map(str.strip, column))]
    names, notes = names_of(given, positions)
    notes = padded + doubts_about(rows) + notes
    if header is None:
        notes.append(f"Line {rows[0].line} holds data and not names, so the columns are numbered.")
    starts = [row.line for row in rows]
    read: list[tuple[Column | Undecided, Mark | None]] = []
    markers, valued = Markers(rows, lines, shape), set(shape.valued)
    for name, j in zip(names, positions, strict=True):
        yield 0.3 + 0.7 * len(read) / len(names)
        column, words = (cells[j], ()) if j in valued else markers.sort_out(name, cells[j])
        read.append(read_column(name, j, column, starts, words))
    columns = _decided(read, decimal, separator)
    skipped = sorted(above + skipped, key=lambda item: item.line)
    return Table(columns, starts, separator, header.line if header else None, skipped, notes)


def _records(lines: list[str], separator: str) -> Work[list[Record]]:
    records, cells, paused_at = [], 0, 0
    for record in records_of(lines, separator):
        records.append(record)
        check_columns(len(record.cells), record.line)
        if (cells := cells + len(record.cells)) > paused_at + CELLS_AT_ONCE:
            check_size(int(len(records) * (1 - SPARE)) - 20, cells // len(records))
            paused_at = cells
            yield record.line / len(lines)
    if not records:
        raise InputError("The text is empty: it has no rows.")
    if len(records) > 1 and all(_is_wrapped(record) for record in records[:20]):
        raise InputError(
            f"From line {records[0].line} on, each row is one cell in quotation marks. Split it "
            "in your spreadsheet, with Text to Columns, and save it again."
        )
    return records


def _is_wrapped(record: Record) -> bool:
    """As when a spreadsheet opens a file with the wrong separator, and saves it."""
    return len(record.cells) == 1 and max(map(record.cells[0].count, ",;")) > 1


def _decided(
    read: list[tuple[Column | Undecided, Mark | None]], decimal: str | None, separator: str
) -> list[Column]:
    """Where the other columns show no decimal mark, commas between cells imply the point."""
    shown = {mark for _, mark in read if mark}
    if not decimal and len(shown) == 1:
        decimal = shown.pop()
    elif not decimal and not shown and separator == ",":
        decimal = "."
    columns = []
    for column, _ in read:
        if isinstance(column, Undecided):
            if not decimal:
                raise column.question
            column = column.decide("," if decimal == "," else ".")
        columns.append(column)
    return columns
