"""Which records below the header are rows, and whether they line up with it."""

import re
from itertools import pairwise

from pycore.errors import InputError
from pycore.table.cells import NO_NUMBER, tidy
from pycore.table.header import Shape, is_value
from pycore.table.model import Skipped
from pycore.table.records import Record
from pycore.table.totals import inner_totals, is_labelled, is_last_total, label_of

FOOTER = 30  # the most records that notes and totals may take up
_RULE = re.compile(r"[-=:+ ]+")


def rows_of(
    records: list[Record], header: Record | None, shape: Shape
) -> tuple[list[Record], list[Skipped]]:
    rows: list[Record] = []
    skipped = []
    names = [tidy(cell) for cell in header.cells] if header else [None]
    for record in records:
        first = record.cells[0]
        if first.strip("\ufeff ") == names[0] and [*map(tidy, record.cells)] == names:
            skipped.append(Skipped(record.line, "a repeat of the header"))
        elif record.is_comment and _is_aside(record, shape):
            skipped.append(Skipped(record.line, "a comment"))
        elif not rows and header and shape.gives_units(record):
            skipped.append(Skipped(record.line, "units"))
        elif not rows and all(_RULE.fullmatch(record.cells[j]) for j in record.filled):
            skipped.append(Skipped(record.line, "a rule"))
        elif first.strip().lower() in ("subtotal", "sub-total"):
            skipped.append(Skipped(record.line, "totals"))
        else:
            rows.append(record)
    totals = {row.line for row in inner_totals(rows, shape)}
    skipped += [Skipped(line, "totals") for line in totals]
    rows = [row for row in rows if row.line not in totals]
    for _ in range(FOOTER):
        if len(rows) < 2 or not (reason := _footer(rows, shape)):
            break
        skipped.append(Skipped(rows.pop().line, reason))
    return rows, skipped


def _is_aside(record: Record, shape: Shape) -> bool:
    """A row may start with # too: #N/A, #12 or #ff0000."""
    if tidy(record.cells[0]).lower() in NO_NUMBER:
        return False
    return 0 in shape.valued or not shape.is_spanned_by(record) or shape.is_all_words(record)


def _footer(rows: list[Record], shape: Shape) -> str | None:
    last = rows[-1]
    label = label_of(last)
    if is_labelled(last):
        return "totals" if is_last_total(rows, shape) else None
    if shape.width > 1 and not is_value(label) and label.lower() not in NO_NUMBER:
        apart = any(b.line > a.line + 1 for a, b in pairwise(rows[-4:]))
        prose = ":" in label or label.count(" ") > 2
        alone = last.filled == [0] and (len(last.cells) == 1 or 0 in shape.valued or apart or prose)
        cut_up = not shape.is_spanned_by(last) or shape.is_all_words(last)
        if alone or (prose and ((apart and cut_up) or len(last.cells) < shape.width)):
            return "a note below the table"
    return "totals" if is_last_total(rows, shape) else None


def doubts_about(rows: list[Record]) -> list[str]:
    """A note on a last row that is called a total, and is not one."""
    label = label_of(last := rows[-1])
    if not is_labelled(last) or any(label_of(row) == label for row in rows[:-1]):
        return []
    return [
        f"Line {last.line} is called {label!r}, but does not sum up the others, so it is a row."
    ]


def pad(header: Record | None, rows: list[Record], shape: Shape) -> list[str]:
    """Give back the empty cells that some programs leave off the ends of rows, with a note.

    One short row is as likely to have lost a cell in the middle, and if all are short the fault
    may be the header's. Those are left for `aligned` to refuse, as are rows that look shifted.
    """
    needed = header.extent if header else 0
    short = [row for row in rows if len(row.cells) < needed]
    if not 1 < len(short) < len(rows) or not all(_is_in_place(row, shape) for row in short):
        return []
    for row in short:
        row.cells.extend([""] * (needed - len(row.cells)))
    return [
        f"{len(short):,} rows stop short of the header, the first on line {short[0].line}, so "
        "their last cells are read as missing."
    ]


def _is_in_place(row: Record, shape: Shape) -> bool:
    return not shape.words(row) and (len(row.cells) > 1 or bool(shape.cells(row)))


def aligned(header: Record | None, rows: list[Record]) -> list[str]:
    """The header's cells, once every row is shown to match them and is cut to one width."""
    names = list(header.cells) if header else []
    if header and _has_row_names(header, rows):
        names.insert(0, "Row name")
    first = names or rows[0].cells
    needed = max(j for j, cell in enumerate(first) if cell.strip()) + 1
    # Columns may lack a name. But among uneven rows, a cell past the last name has spilled over.
    even = len({len(row.cells) for row in rows}) == 1
    width = min(len(first), len(rows[0].cells)) if even else needed
    for line, cells in rows:
        if len(cells) < needed or any(map(str.strip, cells[width:])):
            model = f"the header on line {header.line}" if header else f"line {rows[0].line}"
            fix = (
                "Every cell needs its separator, even an empty one."
                if len(cells) < needed
                else "If a number or a name holds the separator, put it in quotation marks."
            )
            counted = "1 cell" if len(cells) == 1 else f"{len(cells)} cells"
            raise InputError(f"Line {line} has {counted}, but {model} has {needed}. {fix}")
        del cells[width:]
    return names


def _has_row_names(header: Record, rows: list[Record]) -> bool:
    """R writes one cell fewer in the header. So does an unquoted decimal comma in each row."""
    if any(len(row.cells) != len(header.cells) + 1 for row in rows):
        return False
    labels = [row.cells[0].strip() for row in rows]
    if len(set(labels)) < len(labels) or not any(row.cells[-1].strip() for row in rows):
        return False
    counted = labels == [str(k + 1) for k in range(len(labels))]
    return counted or not any(map(is_value, labels))
