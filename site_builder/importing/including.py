"""A file's front matter and text, and one file inside another."""

import re
from pathlib import Path
from typing import Any

from site_builder.core.problems import Problems
from site_builder.core.text import read_text
from site_builder.importing.context import Context
from site_builder.importing.pieces import left_over
from site_builder.importing.project import read_yaml

_MATTER = re.compile(r"(?s)\s*---[ \t]*\n(?!\s*\n)((?:(?!---).*?\n)??)(?:---|\.\.\.)[ \t]*(?:\n|$)")
_MOST_DEPTH = 20


def split_matter(text: str, path: Path, notes: Problems) -> tuple[dict[str, Any], str]:
    """The text keeps its line numbers."""
    found = _MATTER.match(text)
    if not found or (found[1].strip() and not re.search(r"(?m)^[\w-]+ *:", found[1])):
        return {}, text
    return read_yaml(found[1], path, 1, notes), "\n" * found[0].count("\n") + text[found.end() :]


def included(context: Context, address: str, line: int) -> str:
    path = context.path_of(address.strip("\"'"))
    text = read_text(path, Problems()) if context.includes < _MOST_DEPTH else None
    if text is None:
        return left_over(context, line, "including a file that cannot be read", address)
    outer = context.file, context.line_in_file
    context.file, context.line_in_file = path, int
    context.includes += 1
    converted = context.convert(context, split_matter(text, path, Problems())[1], 1)
    context.includes -= 1
    context.file, context.line_in_file = outer
    return converted
