"""Which record names the columns. A header has words where the rows below it have numbers."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from pycore.table.cells import NO_NUMBER, is_date, tidy
from pycore.table.numbers import parse_number
from pycore.table.records import SAMPLED, Record

PREAMBLE = 15  # how many records of a preamble may pass for rows of data
VOTING_CELLS = 60_000
_PLAIN = re.compile(r"-?[0-9]{1,20}(?:\.[0-9]+)?")
_UNIT = re.compile(
    r"[(\[].*[)\]]|[^\w\s]|°.|[kcmµμn]?(?:m[23²³]?|g|l|s|wh?|pa|hz|mol)(?:/\w+)?"
    r"|h|min|sec|ft|in|lbs?|mph|mmhg|years?|days?|usd|eur|gbp|units?|count",
    re.IGNORECASE,
)


def is_value(cell: str) -> bool:
    return bool(_PLAIN.fullmatch(cell) or parse_number(cell)) or is_date(cell)


@dataclass(frozen=True)
class Shape:
    """What the body of a table looks like, going by its opening records."""

    width: int
    valued: list[int]  # the columns of numbers or dates

    @classmethod
    def of(cls, records: list[Record]) -> Self:
        opening = [r for r in records[:SAMPLED] if not r.is_comment] or records[:SAMPLED]
        extents = [record.extent for record in opening]
        several = sorted(extent for extent in extents if extent > 1) or [1]
        width = several[len(several) // 2]
        wide = [record for record in opening if cls(width, []).is_spanned_by(record)]
        votes: Counter[int] = Counter()
        for record in wide[len(wide) // 2 :][: min(20, max(3, VOTING_CELLS // width))]:
            for j, cell in enumerate(map(tidy, record.cells)):
                if cell.lower() not in NO_NUMBER:
                    votes[j] += 2 if is_value(cell) else -1
        return cls(width, [j for j, vote in votes.items() if vote > 0])

    def is_spanned_by(self, record: Record) -> bool:
        return record.extent >= self.width or 2 * len(record.filled) > self.width

    def cells(self, record: Record) -> list[str]:
        """What the record has in the columns of numbers or dates, gaps aside."""
        cells = (tidy(record.cells[j]) for j in self.valued if j < len(record.cells))
        return [cell for cell in cells if cell.lower() not in NO_NUMBER]

    def words(self, record: Record) -> int:
        return sum(not is_value(cell) for cell in self.cells(record))

    def has_values(self, record: Record) -> bool:
        return self.words(record) < len(self.cells(record))

    def is_all_words(self, record: Record) -> bool:
        return 0 < self.words(record) == len(self.cells(record))

    def gives_units(self, record: Record) -> bool:
        units = [cell for cell in self.cells(record) if _UNIT.fullmatch(cell)]
        return self.is_all_words(record) and 2 * len(units) > self.words(record)


def find_header(records: list[Record], shape: Shape, lines: list[str]) -> tuple[int | None, int]:
    """The index of the header, if there is one, and of the first record after it."""
    start = _after_preamble(records, shape)
    opening = range(start, min(len(records), start + SAMPLED))
    wide = [i for i in opening if shape.is_spanned_by(records[i]) or _lacks_a_cell(records, i)]
    plain = [i for i in wide if not records[i].is_comment] or wide or [start]
    if not shape.valued:
        return plain[0], plain[0] + 1
    worded = []
    for i in wide:
        if shape.words(records[i]):
            worded.append(i)
        elif shape.cells(records[i]) and not records[i].is_comment:
            break
    named = [i for i in worded if not _is_remark(records[i])]
    if named:
        named = [named[0], *(i for i in named[1:] if not shape.gives_units(records[i]))]
        header = max(named, key=lambda i: (shape.words(records[i]), len(records[i].filled), i))
        # One word among the numbers may be a slip in the first row, under a header just as good.
        if header - 1 in named and shape.words(records[header]) == 1:
            above = records[header - 1]
            touching = above.line + 1 == records[header].line
            full = len(above.filled) >= len(records[header].filled)
            header -= touching and full and not re.search(", |:", lines[above.line - 1])
        return header, header + 1
    first = plain[0]
    if _names_a_series(records[first : first + 2], shape) or _lacks_a_cell(records, first):
        return first, first + 1
    if worded and len(records[worded[-1]].cells) == len(records[first].cells):
        return worded[-1], worded[-1] + 1  # NumPy writes its header as a comment.
    return None, next(i for i in opening if i == first or _is_sparse_row(records[i], shape))


def _is_remark(record: Record) -> bool:
    return record.is_comment and record.cells[0].strip() != "#"


def _is_sparse_row(record: Record, shape: Shape) -> bool:
    fits = len(record.cells) >= shape.width and not record.is_comment
    return fits and bool(shape.cells(record)) and not shape.words(record)


def _lacks_a_cell(records: list[Record], index: int) -> bool:
    """R leaves out the header's cell for its row names."""
    cells, below = records[index].cells, records[index + 1 : index + 2]
    fits = len(cells) > 1 and any(len(other.cells) == len(cells) + 1 for other in below)
    return fits and not any(is_value(tidy(cell)) for cell in cells)


def _after_preamble(records: list[Record], shape: Shape) -> int:
    """Lines such as `Year,2024` pass for data, but an empty line and a header follow them."""
    for i in range(1, min(PREAMBLE, len(records) - 1)):
        here, before = records[i], records[i - 1]
        parted = here.line > before.line + 1 or before.cells[0].rstrip().endswith(":")
        if (
            parted
            and shape.is_spanned_by(here)
            and shape.is_all_words(here)
            and not (_is_remark(here) or shape.gives_units(here))
            and not shape.words(records[i + 1])
            and not _holds_a_table(records[:i], shape)
        ):
            return i
    return 0


def _holds_a_table(records: list[Record], shape: Shape) -> bool:
    return any(
        shape.is_all_words(above) and shape.is_spanned_by(above) and not shape.words(below)
        for above, below in pairwise(records)
        if len(shape.cells(below)) > 1
    )


def _names_a_series(pair: list[Record], shape: Shape) -> bool:
    """Whether the first of two records runs 2021, 2022 or 0, 1, 2, and the second does not."""

    def runs(record: Record) -> bool:
        cells = shape.cells(record)
        if len(cells) > 1 and all(map(is_date, cells)):
            return True
        if not cells or not all(re.fullmatch("[0-9]{1,9}", cell) for cell in cells):
            return False
        values = [int(cell) for cell in cells]
        steps = {b - a for a, b in pairwise(values)}
        years = all(1900 <= value <= 2100 for value in values)
        counts = len(values) > 2 and values == list(range(len(values)))
        return min(steps, default=1) > 0 and (
            years or counts or (len(steps) == 1 and len(values) > 4)
        )

    return len(pair) == 2 and runs(pair[0]) and not runs(pair[1])


def names_of(header: list[str], positions: list[int]) -> tuple[list[str], list[str]]:
    """A name of its own for each column, and notes on those that had to be made up."""
    given = [tidy(header[j]) if j < len(header) else "" for j in positions]
    taken, names, notes = set(given), [], []
    copies: Counter[str] = Counter()
    for position, name in zip(positions, given, strict=True):
        stem = chosen = name or f"Column {position + 1}"
        copies[stem] += 1
        if not name or copies[stem] > 1:
            while chosen in taken:
                copies[stem] = max(copies[stem], 2) + (chosen != stem)
                chosen = f"{stem} ({copies[stem]})"
            if header:
                fault = f"repeats the name {name!r}" if name else "has no name"
                notes.append(f"Column {position + 1} {fault}, so it is called {chosen!r}.")
        taken.add(chosen)
        names.append(chosen)
    return names, notes
