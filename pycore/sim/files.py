"""Reading a book's data files, and writing tables for a spreadsheet."""

import csv
import io
import sys
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def read_data(name: str) -> str:
    """The text of the book's `data/NAME`, at build time and in the browser alike."""
    for folder in sys.path:
        if (path := Path(folder, "data", name)).is_file():
            return path.read_text(encoding="utf-8-sig")
    raise FileNotFoundError(f"the book has no data/{name}, and no data/{name}.py to make it")


def as_text(cell: str) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    return f"'{cell}" if cell.startswith(FORMULA_STARTS) else cell


def csv_text(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A CSV file, in which text stays text."""
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerows(
        [as_text(c) if isinstance(c, str) else c for c in row] for row in chain([columns], rows)
    )
    return output.getvalue()
