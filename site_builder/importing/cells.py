"""Cells of code, with their options in our spelling."""

import json
import re
from typing import Any

from site_builder.book.cell_options import Options
from site_builder.book.notebooks.reading import fenced
from site_builder.chapters.blocks.build_code import OPTIONS
from site_builder.importing.context import Context
from site_builder.importing.inlines import convert_text
from site_builder.importing.pieces import block, captioned

PYTHONS = ("python", "python3", "ipython", "ipython3", "py")
_ONLY_LOOKS = re.compile(
    r"(?:fig|out|tbl|layout|code|column|cap)\b.*|cache|freeze|vscode|scrolled|classes|slideshow|id|tags"
    r"|collapsed?|comment|execution|trusted|jupyter|pycharm|linenos|dpi|dev|results|editable|(?:when|unless)-format"
)
_TAGS = {
    "remove-cell": {"include": "false"},
    "remove-input": {"echo": "false"},
    "remove-output": {"output": "false"},
    "hide-input": {"code-fold": "true"},
    "hide-cell": {"code-fold": "true"},
    "raises-exception": {"error": "true"},
    "skip-execution": {"eval": "false"},
}
_WRAPS_CODE = re.compile(r"(?m)^(\s*)(?:%%(?:time|timeit|capture)\b.*|%time(?:it)? (?:-\w ?\d* )*)")
_IDLE_MAGIC = re.compile(
    r"(?m)^%(?:matplotlib|config|autoreload|precision|load_ext autoreload)\b.*\n?"
)
_MAGIC = re.compile(r"(?m)^( *)((?:\w+ *= *)?(?:![a-z./]|%[a-z]{2}).*|[\w.]+\?\??)$")


def with_defaults(context: Context, options: Options) -> dict[str, Any]:
    """Those of the page and of the project, where the cell has none."""
    values: dict[str, Any] = {}
    for name in ("echo", "eval", "output", "include", "error", "code-fold", "code-summary"):
        places = (f"execute.{name}", f"format.html.{name}", f"knitr.opts_chunk.{name}", name)
        if isinstance(value := context.setting(*places), str | bool):
            values[name] = str(value).lower() if isinstance(value, bool) else value
    for tag in options.texts("tags"):
        values |= _TAGS.get(tag.replace("_", "-"), {})
    return values | options.values


def option_lines(context: Context, options: Options, line: int) -> str:
    lines = []
    for name in options.values:
        texts = options.texts(name)
        if name not in OPTIONS:
            if not _ONLY_LOOKS.fullmatch(name):
                context.note(line, f"the cell's option '{name}' has no counterpart here")
            continue
        if name in ("fig-cap", "fig-subcap", "tbl-cap"):
            texts = [convert_text(context, text, line) for text in texts]
        elif name == "label" and not (texts := [_label(context, options)])[0]:
            continue
        lines.append(
            f"#| {name}: {json.dumps(texts[0] if len(texts) == 1 else texts, ensure_ascii=False)}\n"
        )
    return re.sub(r'(?m): "(true|false)"$', r": \1", "".join(lines))


def _label(context: Context, options: Options) -> str:
    name = options.text("label")
    kind = (
        "fig" if "fig-cap" in options.values else "tbl" if "tbl-cap" in options.values else name[:3]
    )
    if not name or kind not in ("fig", "tbl") or not options.shows("output"):
        return ""
    noun = "Figure" if kind == "fig" else "Table"
    label = context.define(name, noun, options.text(f"{kind}-cap") or noun, kind)
    for part in range(1, 10) if not context.whole.is_final else ():  # Quarto's parts of a figure
        context.whole.targets.setdefault(
            f"{name}-{part}".lower(), context.whole.targets[name.lower()]
        )
    return label


def cell(context: Context, language: str, options: Options, line: int) -> str:
    options.values = with_defaults(context, options)
    if language.lower() not in PYTHONS or (
        options.code.lstrip().startswith("%%") and not _WRAPS_CODE.match(options.code.lstrip())
    ):
        return _unrun(context, language, options, line)
    context.has_cells = True

    def commented(magic: re.Match[str]) -> str:
        context.note(line, f"only IPython can run '{magic[2]}', so it is now a comment")
        return magic[1] + ("pass  # " if magic[1] else "# ") + magic[2]

    code = options.code
    if not context.whole.runs:
        options.values["eval"] = "false"
    elif not options.is_off("eval"):
        code = _MAGIC.sub(commented, _WRAPS_CODE.sub(r"\1", _IDLE_MAGIC.sub("", code))).strip("\n")
    if not code.strip():
        return ""
    return fenced(option_lines(context, options, line) + code, "python show")


def _unrun(context: Context, language: str, options: Options, line: int) -> str:
    """Code that its author hid stays hidden, but the gap where its output was is marked."""
    shown = fenced(options.code, language) if options.shows("echo") else ""
    if shown and options.is_on("code-fold"):
        shown = block("note", shown, "Code", marker="???")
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
