"""Pandoc's grid tables. It took them from reStructuredText, whose parser reads them here."""

import re

from site_builder.importing.blocks.tables import pipe_table

GRID_BORDER = re.compile(r"\+(?:[-=:]+\+)+ *$")
_BULLET = re.compile(r"^[-*+] +")
_ITEM = re.compile(r"(?:[-*+]|\d+[.)]) ")


def as_pipe_table(typed: str) -> str | None:
    """Nothing, if its borders do not line up or it has what a pipe table cannot hold."""
    from docutils.parsers.rst.tableparser import GridTableParser, TableMarkupError
    from docutils.statemachine import StringList

    lines = [line.strip() for line in typed.split("\n")]
    if len(set(map(len, lines))) > 1 or "```" in typed:
        return None
    try:
        _, head, body = GridTableParser().parse(StringList(list(map(_without_alignment, lines))))
    except TableMarkupError:
        return None
    rows = [[_on_one_line(list(cell[3])) for cell in row if cell] for row in [*head, *body]]
    has_merged_cells = any(None in row for row in [*head, *body])
    if has_merged_cells or len(head) > 1 or not rows:
        return None
    aligning = next((line for line in lines if ":" in line and GRID_BORDER.match(line)), lines[0])
    rules = [re.sub("[-=]+", "---", column) for column in aligning.strip("+").split("+")]
    return pipe_table(rows[0], rows[1:], rules) if head else pipe_table([], rows, rules)


def _without_alignment(line: str) -> str:
    return line.replace(":", "=" if "=" in line else "-") if GRID_BORDER.match(line) else line


def _on_one_line(lines: list[str]) -> str:
    """Each paragraph and each item of a list starts after a line break."""
    text, is_after_blank = "", False
    for line in map(str.strip, lines):
        if text and line:
            text += "<br>" if is_after_blank or _ITEM.match(line) else " "
        text += _BULLET.sub("•\xa0", re.sub(r"(?<!\\)\\$", "<br>", line))
        is_after_blank = not line
    return text
