"""Cells of code, with their options in our spelling."""

import ast
import json
import re
import textwrap
from typing import Any

from site_builder.book.cell_options import Options
from site_builder.book.notebooks.reading import fenced
from site_builder.chapters.blocks.build_code import OPTIONS
from site_builder.importing.blocks.magics import as_plain_python, is_captured, language_named_in
from site_builder.importing.context import Context
from site_builder.importing.spelling import block, captioned
from site_builder.importing.text.inlines import convert_text

_PYTHONS = ("python", "python3", "ipython", "ipython3", "py")
_NOT_WORTH_A_NOTE = re.compile(
    r"""(?x) (?:fig|out|tbl|layout|code|column|cap)\b.* | (?:when|unless)-format | collapsed?
    | cache | freeze | vscode | scrolled | classes | slideshow | id | tags | comment | execution
    | trusted | jupyter | pycharm | linenos | dpi | dev | results | editable"""
)
_DRAWS_WITH_SCRIPTS = re.compile(
    r"(?m)^\s*(?:from|import) +(plotly|bokeh|altair|folium|ipywidgets)\b|^[^#\n]*(\.explore)\("
)
_MAY_DRAW = re.compile(r"(?i)pl[ot]|fig|show|draw|chart|hist|scatter|sns|\bax|\b_ *=")
_INHERITED = ("echo", "eval", "output", "include", "error", "warning", "code-fold", "code-summary")
_TAGS = {
    "remove-cell": {"include": "false"},
    "remove-input": {"echo": "false"},
    "remove-output": {"output": "false"},
    "hide-input": {"code-fold": "true"},
    "hide-output": {"output-fold": "true"},
    "hide-cell": {"code-fold": "true", "output-fold": "true"},
    "remove-stdout": {"stdout": "false"},
    "remove-stderr": {"warning": "false"},
    "raises-exception": {"error": "true"},
    "skip-execution": {"eval": "false"},
}


def cell(context: Context, language: str, options: Options, line: int) -> str:
    options.values = with_defaults(context, options)
    language = language_named_in(options.code) or language
    if language.lower() not in _PYTHONS:
        return _unrun(context, language, options, line)
    context.has_cells = True
    code = textwrap.dedent(options.code)  # IPython forgives a cell that is indented as a whole.
    if not context.whole.runs:
        options.values["eval"] = "false"
    elif not options.is_off("eval"):
        code = _ready_to_run(context, code, options, line)
    if not code.strip():
        return ""
    return fenced(option_lines(context, options, line) + code, "python show")


def _ready_to_run(context: Context, code: str, options: Options, line: int) -> str:
    """It changes the options to match."""
    if is_captured(code):
        options.values["output"] = "false"
    code = as_plain_python(context, code, line)
    if "fig-cap" in options.values and _only_assigns(code):
        context.note(line, "this cell draws nothing, so its figure's caption was left out")
        del options.values["fig-cap"]
        options.values.pop("label", None)
    if found := _DRAWS_WITH_SCRIPTS.search(code):
        drawer = found[1] or found[2]
        context.note(line, f"what {drawer} draws needs Jupyter to show it, and the page says so")
    return code


def _only_assigns(code: str) -> bool:
    """Other tools ignore the caption of a cell that draws nothing. To the build it is a mistake."""
    try:
        statements = ast.parse(code).body
    except SyntaxError:
        return False
    is_quiet = all(isinstance(each, ast.Assign | ast.FunctionDef) for each in statements)
    return is_quiet and not _MAY_DRAW.search(code)


def with_defaults(context: Context, options: Options) -> dict[str, Any]:
    """Those of the page and of the project, where the cell has none."""
    values: dict[str, Any] = {}
    for name in _INHERITED:
        places = (f"execute.{name}", f"format.html.{name}", f"knitr.opts_chunk.{name}", name)
        if isinstance(value := context.setting(*places), str | bool):
            values[name] = str(value).lower() if isinstance(value, bool) else value
    if str(context.setting("execute.stderr_output")).startswith("remove"):
        values["warning"] = "false"
    for tag in options.texts("tags"):
        values |= _TAGS.get(tag.replace("_", "-"), {})
    return values | options.values


def option_lines(context: Context, options: Options, line: int) -> str:
    lines = []
    for name in options.values:
        if name == "label":
            if label := _label(context, options):
                lines.append(_option_line(name, [label]))
        elif name in ("fig-cap", "fig-subcap", "tbl-cap"):
            captions = [convert_text(context, text, line) for text in options.texts(name)]
            lines.append(_option_line(name, captions))
        elif name in OPTIONS:
            lines.append(_option_line(name, options.texts(name)))
        elif not _NOT_WORTH_A_NOTE.fullmatch(name):
            context.note(line, f"the cell's option '{name}' has no counterpart here")
    return "".join(lines)


def _option_line(name: str, texts: list[str]) -> str:
    if texts in (["true"], ["false"]):
        return f"#| {name}: {texts[0]}\n"
    return f"#| {name}: {json.dumps(texts[0] if len(texts) == 1 else texts, ensure_ascii=False)}\n"


def _label(context: Context, options: Options) -> str:
    """Only a figure or a table has one."""
    name = options.text("label")
    prefix = next((each for each in ("fig", "tbl") if f"{each}-cap" in options.values), name[:3])
    if not name or prefix not in ("fig", "tbl") or not options.shows("output"):
        return ""
    noun = "Figure" if prefix == "fig" else "Table"
    label = context.define(name, noun, options.text(f"{prefix}-cap") or noun, prefix)
    if not context.whole.is_final:
        targets = context.whole.targets
        for part in range(1, 10):  # Quarto calls the parts of a figure NAME-1, NAME-2 and so on.
            targets.setdefault(f"{name}-{part}".lower(), targets[name.lower()])
    return label


def _unrun(context: Context, language: str, options: Options, line: int) -> str:
    """Code that its author hid stays hidden, but the gap where its output was is marked."""
    shown = fenced(options.code, language) if options.shows("echo") else ""
    if shown and options.is_on("code-fold"):
        shown = block("note", shown, context.whole.say("callout.code"), marker="???")
    if options.is_off("eval"):
        return shown
    context.note(line, f"only plain Python is run, so this {language} cell has no output")
    if not options.shows("output"):
        return shown
    gap = f"*The output of this {language} cell was not carried over.*"
    caption = convert_text(context, options.text("fig-cap") or options.text("tbl-cap"), line)
    if (label := _label(context, options)) or caption:
        gap = captioned("table" if label.startswith("tbl") else "figure", gap, caption, label)
    return f"{shown}\n\n{gap}".strip()
