"""A data frame as the text of a table's cells."""

from html.parser import HTMLParser
from typing import Any, NamedTuple


class Frame(NamedTuple):
    rows: list[list[dict[str, Any]]]  # each cell's text, isHeading, columns and rows
    heading_rows: int
    note: str


def frame_of(value: Any) -> Frame | None:
    """The library's own table for notebooks, so that its rounding and its options hold."""
    reader = _TableReader()
    reader.feed(getattr(value, "_repr_html_", str)() or "")
    return Frame(reader.rows, reader.heading_rows, reader.note.strip()) if reader.rows else None


class _TableReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[list[dict[str, Any]]] = []
        self.heading_rows = 0
        self.note = ""
        self._inside = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "tr":
            self.rows.append([])
        elif tag in ("th", "td") and self.rows:
            spans = {name: int(text) for name, text in attrs if text and text.isdecimal()}
            size = {"columns": spans.get("colspan", 1), "rows": spans.get("rowspan", 1)}
            self.rows[-1].append({"text": "", "isHeading": tag == "th", **size})
            self._inside = "cell"
        elif tag in ("p", "small", "caption"):
            self._inside = self._inside or "note"

    def handle_endtag(self, tag: str) -> None:
        if tag == "thead":
            self.heading_rows = len(self.rows)
        elif tag in ("th", "td") or self._inside == "note":
            self._inside = ""

    def handle_data(self, data: str) -> None:
        if self._inside == "cell" and self.rows[-1]:
            self.rows[-1][-1]["text"] += data
        elif self._inside == "note":
            self.note += data
