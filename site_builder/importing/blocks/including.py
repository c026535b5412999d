"""One file inside another."""

from site_builder.core.problems import Problems
from site_builder.core.text import read_text
from site_builder.importing.context import Context
from site_builder.importing.source.settings import split_matter
from site_builder.importing.spelling import left_over

_MOST_DEPTH = 20


def included(context: Context, address: str, line: int) -> str:
    """Its Markdown, converted."""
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


def included_as_typed(context: Context, address: str, line: int) -> str:
    if (path := context.path_of(address)).is_file():
        return path.read_text("utf-8-sig", "replace")
    context.note(line, f"the file '{address}' is not there")
    return f"# Missing: {address}"
