"""MyST's directives."""

import csv
import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from site_builder.book.cell_options import read_options
from site_builder.book.notebooks.reading import fenced
from site_builder.core.problems import Problems
from site_builder.importing.cells import cell
from site_builder.importing.context import Context
from site_builder.importing.formulas import formula
from site_builder.importing.including import included
from site_builder.importing.inlines import convert_text
from site_builder.importing.pieces import Piece, anchor, block, captioned, left_over
from site_builder.importing.project import as_list, read_yaml, setting_in
from site_builder.importing.references import image, link
from site_builder.markup.syntax.kinds import STATEMENTS, TITLES

_CALLOUTS = {"admonition": "note", "seealso": "info", "topic": "note", "sidebar": "margin"}
_CALLOUTS |= {"aside": "margin", "dropdown": "note", "toggle": "note"}
_CALLOUTS |= dict.fromkeys(("criterion", "observation", "property", "notation"), "remark")
_WRAPPERS = (
    "div",
    "container",
    "grid",
    "grid-item",
    "grid-item-card",
    "card",
    "panels",
    "glossary",
)
_MADE_BY_THE_BOOK = ("index", "tableofcontents", "toctree", "toc", "contents", "footbibliography")
_OPTION = re.compile(r"[ \t]*:([\w-]+):(.*)\n?")


@dataclass(frozen=True)
class Directive:
    name: str
    argument: str
    options: dict[str, Any]
    body: str
    line: int
    body_line: int

    def text(self, *names: str) -> str:
        value = setting_in(self.options, *names)
        return "" if value is None else " ".join(map(str, as_list(value))).strip()


def read_directive(context: Context, info: str, content: str, line: int) -> Directive:
    name, _, argument = info[1:].partition("}")
    body, options = content, {}
    if matter := re.match(r"(?s)---+\n(.*?)\n---+(?:\n|$)", body):
        options, body = read_yaml(matter[1], context.file, line, Problems()), body[matter.end() :]
    while found := _OPTION.match(body if options else body.lstrip("\n")):
        options[found[1]], body = found[2].strip(), found.string[found.end() :]
    skipped = content.count("\n") - body.count("\n")
    return Directive(
        name.strip().lower(), argument.strip(), options, body, line, line + 1 + skipped
    )


def directive(context: Context, info: str, content: str, line: int) -> Piece:
    given = read_directive(context, info, content, line)
    name, label = given.name, given.text("label", "name")
    if name.startswith(("exercise", "solution")):
        inside, is_exercise = context.inside(given.body, given.body_line), name.startswith("e")
        if "hidden" in given.options:
            context.note(line, f"this hidden {name} was left out")
            return Piece("", "hidden-start" if name.endswith("-start") else "")
        if is_exercise:
            return Piece(inside, name, label, convert_text(context, given.argument, line))
        return Piece(inside, name, given.argument, own_label=label)
    handler = _HANDLERS.get(name) or (_callout if _kind_of(name) else None)
    if name in _MADE_BY_THE_BOOK:
        return Piece("")
    if name in _WRAPPERS:
        title = (
            f"**{convert_text(context, given.argument, line)}**\n\n"
            if "card" in name and given.argument
            else ""
        )
        aim = given.text("link", "url")
        return Piece(
            title
            + context.inside(given.body, given.body_line)
            + (aim and f"\n\n{link(context, '', aim, line)}")
        )
    if not handler:
        return Piece(left_over(context, line, f"the directive {{{name}}}", f"{info}\n{content}"))
    return Piece(handler(context, given))


def _kind_of(name: str) -> str:
    name = name.removeprefix("prf:")
    return _CALLOUTS.get(name) or (name if name in TITLES or name in STATEMENTS else "")


def _callout(context: Context, given: Directive) -> str:
    kind, classes, body = _kind_of(given.name), given.text("class").split(), given.body
    kind = next((name for name in classes if name in TITLES and kind == "note"), kind)
    title = given.argument
    if given.name in TITLES and given.name != "margin" and title and not body.strip():
        title, body = "", title  # Then its first line was all that it had to say.
    title = convert_text(context, title, given.line) or {"seealso": "See also"}.get(given.name, "")
    is_folded = given.name in ("dropdown", "toggle") or "dropdown" in classes
    is_open = given.text("open").lower() != "false" and "open" in given.options
    name, noun = given.text("label", "name"), kind.capitalize() if kind in STATEMENTS else ""
    label = name and context.define(name, noun, title or f"this {kind}")
    marker = "!!!" if not is_folded else "???+" if is_open else "???"
    return block(
        kind,
        context.inside(body, given.body_line),
        title or ("More" if is_folded and kind == "note" else ""),
        label,
        marker,
    )


def _code_cell(context: Context, given: Directive) -> str:
    options = read_options(given.body)
    tags = re.findall(r"[\w-]+", given.text("tags"))
    figure = Directive(
        "", "", setting_in(given.options, "mystnb.figure", "render.figure") or {}, "", 0, 0
    )
    found = {
        "fig-cap": figure.text("caption") or given.text("caption"),
        "label": figure.text("name") or given.text("label"),
    }
    found |= {"fig-alt": given.text("mystnb.image.alt")}
    options.values = {name: text for name, text in found.items() if text} | options.values
    options.values["tags"] = [*tags, *options.texts("tags")]
    if "label" in options.values and figure.options:
        options.values.setdefault("fig-cap", "")
    code = _loaded(context, given.text("load"), given.line) if "load" in given.options else None
    options.code = options.code if code is None else code
    language = given.argument or str(context.setting("kernelspec.language") or "python")
    return cell(context, language, options, given.line)


def _loaded(context: Context, address: str, line: int) -> str:
    if (path := context.path_of(address)).is_file():
        return path.read_text("utf-8-sig", "replace")
    context.note(line, f"the file '{address}' is not there")
    return f"# Missing: {address}"


def _code(context: Context, given: Directive) -> str:
    code, language = given.body.strip("\n"), given.argument
    if given.name == "literalinclude":
        if {"start-after", "end-before", "pyobject", "start-at", "end-at"} & given.options.keys():
            return left_over(
                context, given.line, "including part of a file", f"{given.argument} {given.options}"
            )
        lines = _loaded(context, given.argument, given.line).split("\n")
        ranges = [
            part.partition("-") for part in re.findall(r"[\d-]+", given.text("lines") or "1-")
        ]
        code = "\n".join(
            text
            for a, dash, b in ranges
            for text in lines[int(a or 1) - 1 : int(b or len(lines)) if dash else int(a)]
        )
        language = given.text("language") or given.argument.rpartition(".")[2]
    name, caption = (
        given.text("label", "name"),
        convert_text(context, given.text("caption", "filename"), given.line),
    )
    mark = name and anchor(context.define(name, "", caption or "this code"))
    return f"{mark}{caption}\n\n{fenced(code, language)}".strip("\n")


def _math(context: Context, given: Directive) -> str:
    name = given.text("label", "name")
    tex = re.sub(r"\n\s*\n", "\n", f"{given.argument}\n{given.body}".strip())
    tex += f" \\label{{{name}}}" if name else ""
    return formula(context, f"\n{tex}\n", given.line, is_display=True)


def _figure(context: Context, given: Directive) -> str:
    caption, _, legend = given.body.strip().partition("\n\n")
    shown = image(
        context,
        given.argument,
        given.text("alt") or re.sub(r"[$*`\\]", "", caption),
        given.line,
        given.text("width"),
    )
    name = given.text("label", "name")
    if given.name == "image" or not (name or caption):
        return (name and anchor(context.define(name, "", "this picture"))) + shown
    if not given.argument:  # Its body holds several pictures.
        *pictures, caption = given.body.strip().split("\n\n")
        shown, legend = context.inside("\n\n".join(pictures), given.body_line), ""
    words = convert_text(context, caption, given.body_line)
    figure = captioned(
        "figure",
        shown,
        words,
        name and context.define(name, "Figure", words or "this figure", "fig"),
    )
    return f"{figure}\n\n{context.inside(legend, given.body_line)}"


def _table(context: Context, given: Directive) -> str:
    text = given.body
    if given.name != "table":
        rows = _rows_of(context, given)
        width = max(map(len, rows), default=1)
        if not (given.text("header") or given.text("header-rows").strip("0")):
            rows.insert(0, [])
        cells = [
            [re.sub(r"(?<!\\)\|", r"\\|", " ".join(cell.split())) for cell in row]
            + [""] * (width - len(row))
            for row in rows
        ]
        text = "\n".join(
            f"| {' | '.join(row)} |" for row in [cells[0], ["---"] * width, *cells[1:]]
        )
    table, name = context.inside(text, given.body_line), given.text("label", "name")
    if not (name or given.argument):
        return table
    caption = convert_text(context, given.argument, given.line)
    return captioned(
        "table",
        table,
        caption,
        name and context.define(name, "Table", caption or "this table", "tbl"),
    )


def _rows_of(context: Context, given: Directive) -> list[list[str]]:
    if given.name == "list-table":
        rows = re.split(r"(?m)^[*-](?=\s)", textwrap.dedent(given.body))[1:]
        return [re.split(r"(?m)^ {1,4}[*-](?=\s|$)", row)[1:] for row in rows]
    text = (
        _loaded(context, given.text("file"), given.line) if "file" in given.options else given.body
    )
    lines = [*filter(None, [given.text("header")]), *text.strip().split("\n")]
    return list(csv.reader(lines, skipinitialspace=True))


def _only(context: Context, given: Directive) -> str:
    """What is meant for another format is on no web page of the source's either."""
    if not re.search(r"(?<!not )\bhtml", given.argument) and not re.search(
        r"not (?!html)", given.argument
    ):
        return ""
    return context.inside(given.body, given.body_line)


def _embedded(context: Context, given: Directive) -> str:
    address = f"https://youtu.be/{given.argument}" if "/" not in given.argument else given.argument
    context.note(given.line, f"a page asks nothing of another host, so {address} is now a link")
    return (
        f"{link(context, '', address, given.line)}\n\n{context.inside(given.body, given.body_line)}"
    )


def _quotation(context: Context, given: Directive) -> str:
    return textwrap.indent(
        context.inside(f"{given.argument}\n{given.body}", given.line), "> ", lambda _: True
    )


def _tab(context: Context, given: Directive) -> str:
    inside = context.inside(given.body, given.body_line)
    return (
        block("tabs", inside)
        if given.name == "tab-set"
        else block("tab", inside, convert_text(context, given.argument, given.line) or "More")
    )


_HANDLERS: dict[str, Callable[[Context, Directive], str]] = {
    "bibliography": lambda context, given: "!!! bibliography",
    "code-cell": _code_cell,
    "include": lambda context, given: included(context, given.argument, given.line),
    "math": _math,
    "rubric": lambda context, given: f"**{convert_text(context, given.argument, given.line)}**",
    **dict.fromkeys(("code", "code-block", "sourcecode", "literalinclude"), _code),
    **dict.fromkeys(("figure", "image"), _figure),
    **dict.fromkeys(("table", "list-table", "csv-table"), _table),
    **dict.fromkeys(("only", "raw"), _only),
    **dict.fromkeys(("iframe", "youtube", "video"), _embedded),
    **dict.fromkeys(("epigraph", "pull-quote", "blockquote"), _quotation),
    **dict.fromkeys(("tab-set", "tab-item"), _tab),
}
