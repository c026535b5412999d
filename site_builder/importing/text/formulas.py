"""Formulas, with their labels renamed. One that cannot be typeset is shown as its TeX."""

import json
import re

from site_builder.book.notebooks.reading import fenced
from site_builder.importing.context import Context
from site_builder.markup.math.mathjax import for_katex
from site_builder.markup.math.typeset import typeset_all
from site_builder.markup.rendered import Slot
from site_builder.markup.syntax.macros import take_definitions
from site_builder.markup.syntax.spans import find_spans

_LABEL = re.compile(r"\\label\{([^{}]*)\}|\(\\#(eq:[\w/-]+)\)")  # LaTeX's, or bookdown's
_REFERENCE = re.compile(r"\\(eqref|ref)\{([^{}]*)\}")
_COMMENT = re.compile(r"(?m)(?<![\\\d])(?<!\d )%.*$")  # After a number, it is meant as per cent.
_ENVIRONMENT = re.compile(
    r"(?ms)^[ >]*\\begin\{((?:align|equation|gather|eqnarray|multline)\*?)\}.*?\\end\{\1\}"
)
_SPACED = re.compile(
    r"""(?x) (?is:<(code|kbd|pre)\b.*?</\1>) | \\.
    | (?<![\w$]) (?<!\d[ ]) \$ (?P<tex>(?:\\[a-zA-Z]+\b|\\.|(?![a-zA-Z]{2})[^$\\\n|`\0])+) \$
      (?![\w$]|[ ]\d)"""
)


def formula(context: Context, typed: str, line: int, *, is_display: bool) -> str:
    tex = re.sub(r"(?<!\\)%", r"\\%", _COMMENT.sub("", typed))
    tex = _with_our_labels(context, tex, line, is_display=is_display)
    if context.whole.is_final and (fault := _fault_of(context, tex, is_display=is_display)):
        # Sphinx and MathJax align the rows of a formula that does not ask for it.
        tex = f"\\begin{{aligned}}{tex}\\end{{aligned}}"
        if _fault_of(context, tex, is_display=is_display):
            context.note(line, f"this formula cannot be typeset, and is shown as typed: {fault}")
            return _as_code(typed, tex) if is_display else f"`` {' '.join(typed.split())} ``"
    if is_display:
        return f"$${tex}$$"
    return f"${tex}$" if tex == tex.strip() and "\n" not in tex else f"$`{' '.join(tex.split())}`$"


def with_environments_displayed(text: str) -> str:
    """Puts $$ around each of LaTeX's environments that stands bare in the text."""

    def displayed(found: re.Match[str]) -> str:
        before = text[: found.start()]
        if before.count("$$") % 2 or before.rstrip().endswith(("$", "\\[")):
            return found[0]
        margin, backslash, rest = found[0].partition("\\")
        return f"{margin}$${backslash}{rest}$$"

    return _ENVIRONMENT.sub(displayed, text)


def with_spaced_formulas_marked(text: str) -> str:
    """Jupyter and MyST allow a space inside the dollars. Words or prices there stay as they are."""
    masked = list(text)
    for span in find_spans(text):
        if span.kind not in ("escape", "unclosed", "unopened"):
            masked[span.start : span.end] = "\0" * (span.end - span.start)
    for found in reversed(list(_SPACED.finditer("".join(masked)))):
        tex = found["tex"] or ""
        if tex != tex.strip() and any(map(str.isalnum, tex)):
            text = f"{text[: found.start()]}$`{tex}`${text[found.end() :]}"
    return text


def _with_our_labels(context: Context, tex: str, line: int, *, is_display: bool) -> str:
    def defined(found: re.Match[str]) -> str:
        if not is_display:
            return ""
        label = context.define(found[1] or found[2], "Equation", "this equation", "eq")
        return f"\\label{{{label}}}"

    def referred(found: re.Match[str]) -> str:
        if (target := context.target(found[2], is_equation=True)) and target.noun:
            return f"\\{found[1]}{{{target.label}}}"
        context.note(line, f"nothing numbered is labelled '{found[2]}', so this refers to nothing")
        return r"\text{?}"

    return _REFERENCE.sub(referred, _LABEL.sub(defined, tex))


def _as_code(typed: str, tex: str) -> str:
    """It keeps its numbers, so that what refers to it still can."""
    labels = "".join(f"\n\n$$ {found[0]} $$" for found in _LABEL.finditer(tex))
    return f"\n\n{fenced(typed.strip(), 'tex')}{labels}\n\n"


def _fault_of(context: Context, tex: str, *, is_display: bool) -> str:
    tex = for_katex(_REFERENCE.sub("1", _LABEL.sub("", tex)), is_display=is_display)
    tex, _ = take_definitions(tex, context.macros)
    asked = Slot("display" if is_display else "math", 0, tex, (json.dumps(context.macros),))
    return str(typeset_all([asked], context.whole.macros)[0].get("error", ""))
