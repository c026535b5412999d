"""What is refused before any reading: too much, or not a table in text."""

import re

from pycore.errors import InputError

MOST_MEGABYTES = 100
MOST_CELLS = 10_000_000
# A row or a column costs more than its cells do, so a very thin table has limits too.
MOST_ROWS = 250_000
MOST_COLUMNS = 60_000

_SAVE = "Save the table as CSV, and bring that."
_FORMATS = {
    r"PK\x03\x04": "an Excel workbook (.xlsx) or a zip archive",
    r"(?s).{2,4}\x11.{1,4}\x1a": "an old Excel workbook (.xls)",
    r"\x1f": "a compressed file",
    r"%PDF-": "a PDF",
    r"PAR1[\x00-\x1f]": "a Parquet file",
    r"SQLite format": "an SQLite database",
    r"\{\\rtf": "a rich text document (.rtf)",
    r'\s*(?:\[\s*)?\{\s*(?:"[^"\n]*"\s*:|\})|\s*\[\s*\[|\s*\[\s*$': "JSON",
    r"(?i)\s*<(?:\?xml|!doctype|html|table|head|body|meta)\b": "a web page or XML",
}
_BINARY = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")


def screened_lines(text: str) -> list[str]:
    """The lines of the text, without their endings."""
    if not isinstance(text, str):
        raise InputError(f"A table is read from text, not {type(text).__name__}: decode it first.")
    if len(text) > MOST_MEGABYTES * 2**20:
        raise InputError(f"The text is larger than the limit of {MOST_MEGABYTES} MB.")
    text = text.lstrip("\ufeff").rstrip("\x1a")
    opening = text[:4096]
    for pattern, kind in _FORMATS.items():
        if re.match(pattern, opening):
            raise InputError(f"Line 1 is the start of {kind}, which cannot be read. {_SAVE}")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if found := _BINARY.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise InputError(
            f"Line {line} holds a control character (code {ord(found[0])}), so this is a binary "
            f"file, or text in another encoding such as UTF-16. Choose that encoding, or save "
            "the table as CSV."
        )
    return text.split("\n")


def check_size(rows: int, columns: int) -> None:
    if rows > MOST_ROWS:
        raise InputError(f"The table has more rows than the limit of {MOST_ROWS:,}.")
    if rows * columns > MOST_CELLS:
        raise InputError(
            f"The table has more cells than the limit of {MOST_CELLS:,}. With {columns:,} "
            f"columns, that allows {MOST_CELLS // columns:,} rows."
        )


def check_columns(columns: int, line: int) -> None:
    if columns > MOST_COLUMNS:
        raise InputError(f"Line {line} has {columns:,} columns, and the limit is {MOST_COLUMNS:,}.")
