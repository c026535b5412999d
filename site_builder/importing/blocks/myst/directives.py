"""Which function takes each directive, and those that need only a few lines."""

import re
import textwrap
from collections.abc import Callable

from site_builder.importing.blocks.including import included
from site_builder.importing.blocks.myst import callouts, code, figures
from site_builder.importing.blocks.myst.reading import Directive, read_directive
from site_builder.importing.blocks.pieces import Piece
from site_builder.importing.context import Context
from site_builder.importing.spelling import block, left_over
from site_builder.importing.text.formulas import formula
from site_builder.importing.text.inlines import convert_text
from site_builder.importing.text.references import link


def directive(context: Context, info: str, content: str, line: int) -> Piece:
    given = read_directive(context, info, content, line)
    if given.name.startswith(("exercise", "solution")):
        return _part_of_exercise(context, given)
    if given.name in _HANDLERS:
        return Piece(_HANDLERS[given.name](context, given))
    if callouts.kind_of(given.name):
        return Piece(callouts.callout(context, given))
    return Piece(left_over(context, line, f"the directive {{{given.name}}}", f"{info}\n{content}"))


def _part_of_exercise(context: Context, given: Directive) -> Piece:
    inside = _body(context, given)
    if "hidden" in given.options:
        context.note(given.line, f"this hidden {given.name} was left out")
        return Piece("", "hidden-start" if given.name.endswith("-start") else "")
    if given.name.startswith("exercise"):
        return Piece(inside, given.name, given.label, _title(context, given))
    return Piece(inside, given.name, given.argument, own_label=given.label)


def _body(context: Context, given: Directive) -> str:
    return context.inside(given.body, given.body_line)


def _title(context: Context, given: Directive) -> str:
    return convert_text(context, given.argument, given.line)


def _wrapper(context: Context, given: Directive) -> str:
    pieces = [f"**{_title(context, given)}**"] if "card" in given.name and given.argument else []
    pieces.append(_body(context, given))
    if address := given.text("link", "url"):
        pieces.append(link(context, "", address, given.line))
    return "\n\n".join(pieces)


def _math(context: Context, given: Directive) -> str:
    tex = re.sub(r"\n\s*\n", "\n", f"{given.argument}\n{given.body}".strip())
    if given.label:
        tex += f" \\label{{{given.label}}}"
    return formula(context, f"\n{tex}\n", given.line, is_display=True)


def _only(context: Context, given: Directive) -> str:
    """What is meant for another format is on no web page of the source's either."""
    is_for_the_web = re.search(r"(?<!not )\bhtml|not (?!html)", given.argument)
    return _body(context, given) if is_for_the_web else ""


def _embedded(context: Context, given: Directive) -> str:
    address = given.argument if "/" in given.argument else f"https://youtu.be/{given.argument}"
    context.note(given.line, f"a page asks nothing of another host, so {address} is now a link")
    return f"{link(context, '', address, given.line)}\n\n{_body(context, given)}"


def _quotation(context: Context, given: Directive) -> str:
    inside = context.inside(f"{given.argument}\n{given.body}", given.line)
    return textwrap.indent(inside, "> ", lambda _: True)


def _tab(context: Context, given: Directive) -> str:
    return block(
        "tab", _body(context, given), _title(context, given) or context.whole.say("callout.more")
    )


def _bibliography(context: Context, given: Directive) -> str:
    if "filter" in given.options:
        context.note(given.line, "this list is not filtered: it has every work that the book cites")
    return ("\\nocite{*}\n\n" if "all" in given.options else "") + "!!! bibliography"


_MADE_BY_THE_BOOK = ("index", "tableofcontents", "toctree", "toc", "contents", "footbibliography")
_HANDLERS: dict[str, Callable[[Context, Directive], str]] = {
    "bibliography": _bibliography,
    "code-cell": code.code_cell,
    "csv-table": figures.csv_table,
    "include": lambda context, given: included(context, given.argument, given.line),
    "list-table": figures.list_table,
    "literalinclude": code.literal_include,
    "math": _math,
    "rubric": lambda context, given: f"**{_title(context, given)}**",
    "tab-item": _tab,
    "tab-set": lambda context, given: block("tabs", _body(context, given)),
    "table": figures.table,
    **dict.fromkeys(("code", "code-block", "sourcecode"), code.code_block),
    **dict.fromkeys(("figure", "image"), figures.figure),
    **dict.fromkeys(("only", "raw"), _only),
    **dict.fromkeys(("iframe", "youtube", "video"), _embedded),
    **dict.fromkeys(("epigraph", "pull-quote", "blockquote"), _quotation),
    **dict.fromkeys(("div", "container", "glossary", "panels"), _wrapper),
    **dict.fromkeys(("grid", "grid-item", "grid-item-card", "card"), _wrapper),
    **dict.fromkeys(_MADE_BY_THE_BOOK, lambda context, given: ""),
}
