"""Lines into cells: find the separator, and honour quotation marks."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pycore.errors import InputError
from pycore.table.cells import tidy
from pycore.table.numbers import parse_number

SEPARATORS = "\t;|,"  # In order of preference: a comma has the most other uses.
SAMPLED = 300
_DECLARED = re.compile(r'"?sep=(.|\\t)"?[,;\s]*', re.IGNORECASE)
_OTHER_USES = re.compile(f"[{SEPARATORS}]")


class Record(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[int]:
        return [j for j, cell in enumerate(self.cells) if cell.strip()]

    @property
    def extent(self) -> int:
        """How many cells there are up to the last that is filled."""
        return next(j for j in range(len(self.cells), 0, -1) if self.cells[j - 1].strip())

    @property
    def is_comment(self) -> bool:
        return self.cells[0].lstrip().startswith(("#", "//"))


def declared_separator(line: str) -> str | None:
    """The separator in Excel's opening line, such as `sep=;`."""
    found = _DECLARED.fullmatch(line)
    return found[1].replace("\\t", "\t") if found and found[1] != '"' else None


def records_of(lines: list[str], separator: str) -> Iterator[Record]:
    """The records that hold anything. A quoted cell may run over several lines."""
    source = (line.strip() if separator == " " else line for line in lines)
    reader = csv.reader((f"{x}\n" for x in source), delimiter=separator, skipinitialspace=True)
    start = 0
    try:
        for cells in reader:
            if cells and (reader.line_num > start + 1 or cells[-1].endswith("\n")):
                _check_quotes(lines[start : reader.line_num], separator)
            if any(map(str.strip, cells)):
                yield Record(start + 1, cells)
            start = reader.line_num
    except csv.Error:
        fault = (
            "opens a quotation mark that is not closed where its cell ends. Inside a quoted cell, "
            'write a quotation mark as "".'
            if '"' in lines[start]
            else f"has a cell longer than the limit of {csv.field_size_limit():,} characters."
        )
        raise InputError(f"Line {start + 1} {fault}") from None


def _check_quotes(lines: list[str], separator: str) -> None:
    """A stray quotation mark would otherwise swallow the rows after it."""
    closed = (f"{line}\n" if separator == " " else re.sub('" +', '"', line) for line in lines)
    list(csv.reader(closed, delimiter=separator, skipinitialspace=True, strict=True))


def find_separator(lines: list[str]) -> str:
    """The one that cuts the opening lines into equally many cells, and leaves those cleanest."""
    opening = list(islice(filter(str.strip, lines), SAMPLED))
    opening = [line[:20_000] for line in opening if not line.startswith("#")] or opening
    scores = {separator: _score(opening, separator) for separator in SEPARATORS}
    best = max(scores, key=scores.__getitem__)
    first, *rest = opening or [""]
    if best == "," and "," not in first and all(parse_number(tidy(line)) for line in rest):
        return ";"  # One column of numbers, whose commas are their own.
    if scores[best]:
        return best
    spaced = _score(opening, " ") and any(map(parse_number, opening[-1].split()))
    return " " if spaced and not parse_number(tidy(opening[-1])) else ","


def _score(lines: list[str], separator: str) -> float:
    # Line by line, so that a quotation mark misread under a wrong separator spoils only its own.
    rows = [
        next(csv.reader([line.strip(" ")], delimiter=separator, skipinitialspace=True))
        for line in lines
        if separator in line
    ]
    rows = [row for row in rows if len(row) > 1]
    if not rows or (len(rows) < len(lines) / 2 and separator not in lines[len(lines) * 2 // 3]):
        return 0.0
    width, count = Counter(map(len, rows)).most_common(1)[0]
    cells = [cell for row in rows[-20:] if len(row) == width for cell in row[:50]]
    clean = sum(
        not _OTHER_USES.search(cell) or bool(parse_number(cell.strip(" "))) for cell in cells
    )
    return count / len(lines) + 0.5 * clean / max(len(cells), 1)
