"""Tables, and the captions that Pandoc puts under them."""

import re
from collections.abc import Sequence
from itertools import pairwise

from site_builder.importing.attributes import BRACES, Attributes
from site_builder.importing.context import Context
from site_builder.importing.spelling import numbered
from site_builder.importing.text.inlines import convert_text
from site_builder.markup.syntax.spans import find_spans

_CAPTION = re.compile(rf"(?s)(?:Table)?: +(?P<words>.*?)\s*(?P<braces>{BRACES})?")


def pipe_table(header: list[str], rows: list[list[str]], rules: Sequence[str] = ()) -> str:
    """`rules` align the columns, as ---: does."""
    width = max(map(len, [header, *rows]))
    rule = [*rules, *["---"] * width][:width]

    def written(row: list[str]) -> str:
        cells = [re.sub(r"(?<!\\)\|", r"\\|", " ".join(cell.split())) for cell in row]
        return f"| {' | '.join(cells + [''] * (width - len(row)))} |"

    return "\n".join(map(written, [header, rule, *rows]))


def with_even_rows(context: Context, table: str, first_line: int) -> str:
    """Other tools drop the cells for which the header has no column. Here they join the last."""
    header, rule, *rows = table.split("\n")
    width = len(_cells_of(header))
    if len(rules := _cells_of(rule)) != width:
        rule = f"|{'|'.join([*rules, *['---'] * width][:width])}|"
    for at, cells in enumerate(map(_cells_of, rows)):
        if "".join(cells[width:]).strip():
            fault = "this row has more cells than the table's header"
            context.note(first_line + 2 + at, f"{fault}, so the last column holds the rest")
            last = r"\|".join(cells[width - 1 :])
            rows[at] = f"|{'|'.join([*cells[: width - 1], last])}|"
    return "\n".join([header, rule, *rows])


def _cells_of(row: str) -> list[str]:
    """A bar in code or in a formula parts nothing."""
    row = re.sub(r"^\||(?<!\\)\|$", "", row.strip())
    spans = [range(span.start, span.end) for span in find_spans(row)]
    bars = [at for at, char in enumerate(row) if char == "|" and not any(at in s for s in spans)]
    return [row[start + 1 : end] for start, end in pairwise([-1, *bars, len(row)])]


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
