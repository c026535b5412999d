"""Tables, and the captions that Pandoc puts under them."""

import re

from site_builder.importing.attributes import BRACES, Attributes
from site_builder.importing.context import Context
from site_builder.importing.spelling import numbered
from site_builder.importing.text.inlines import convert_text

_CAPTION = re.compile(rf"(?s)(?:Table)?: +(?P<words>.*?)\s*(?P<braces>{BRACES})?")


def pipe_table(header: list[str], rows: list[list[str]]) -> str:
    width = max(map(len, [header, *rows]))

    def written(row: list[str]) -> str:
        cells = [re.sub(r"(?<!\\)\|", r"\\|", " ".join(cell.split())) for cell in row]
        return f"| {' | '.join(cells + [''] * (width - len(row)))} |"

    return "\n".join(map(written, [header, ["---"] * width, *rows]))


def caption_at(lines: list[str], start: int) -> tuple[re.Match[str], int] | None:
    """The caption of a table that ends there, and the line after the caption."""
    if start < len(lines) and not lines[start].strip():
        start += 1
    end = next((at for at in range(start, len(lines)) if not lines[at].strip()), len(lines))
    found = _CAPTION.fullmatch("\n".join(lines[start:end]).strip())
    return (found, end) if found else None


def with_caption(context: Context, table: str, caption: re.Match[str], line: int) -> str:
    name = Attributes.read(caption["braces"] or "").name
    words = convert_text(context, caption["words"], line)
    if not name and re.fullmatch(f"(?:{BRACES})?", words):  # It only sets the columns' widths.
        return table
    return numbered(context, "table", table, words, name)
