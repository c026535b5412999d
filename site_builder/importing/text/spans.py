"""What is not Markdown in a run of text: code, formulas, citations, roles and shortcodes."""

import re
from collections.abc import Iterator

from site_builder.importing.context import Context
from site_builder.importing.spelling import anchor_for
from site_builder.importing.text.citations import citation
from site_builder.importing.text.formulas import formula
from site_builder.importing.text.references import reference
from site_builder.importing.text.roles import role, shortcode, value
from site_builder.markup.syntax.spans import Span, find_spans

_ROLE_BEFORE = re.compile(r"\{([a-zA-Z][\w:-]*)\}$")
_LABEL_AFTER = re.compile(r" *\((?!\d+\))([^\s()]+)\) *(?=\n|$)")


def converted_spans(context: Context, text: str, first_line: int) -> Iterator[tuple[int, int, str]]:
    """Where each starts and ends, and what takes its place."""
    is_myst, position = not context.is_quarto, 0
    for span in find_spans(text):
        start, end, typed = span.start, span.end, text[span.start : span.end]
        if start < position or span.kind in ("address", "footnote") or typed == "^[":
            continue
        line = first_line + text.count("\n", 0, start)
        if span.kind in ("math", "display") and typed[0] == "\\" and "$" in span.content:
            # Formulas do not nest, so these are only escaped brackets around some.
            yield start, start + 2, f"&#{ord(typed[1])};"
            for first, last, inner in converted_spans(context, span.content, line):
                yield start + 2 + first, start + 2 + last, inner
            start, finished = end - 2, f"&#{ord(typed[-1])};"
        elif (
            is_myst and span.kind == "code" and (name := _ROLE_BEFORE.search(text, position, start))
        ):
            start, finished = name.start(), role(context, name[1], span.content, line)
        elif is_myst and span.kind == "display" and (label := _LABEL_AFTER.match(text, end)):
            tex = f"{span.content} \\label{{{label[1]}}}\n"
            end, finished = label.end(), formula(context, tex, line, is_display=True)
        else:
            finished = _converted(context, span, typed, line)
        yield start, end, finished
        position = end


def _converted(context: Context, span: Span, typed: str, line: int) -> str:
    match span.kind:
        case "math" | "macro" | "display":
            return formula(context, span.content, line, is_display=span.kind == "display")
        case "citation":
            return citation(context, typed, line)
        case "ref" | "eqref":
            return reference(
                context, span.content, line, bare=True, is_equation=span.kind == "eqref"
            )
        case "foreign" if typed.startswith("{{<"):
            return shortcode(context, typed, line)
        case "foreign" if typed.startswith("`{python}"):
            return value(context, typed[1:-1].removeprefix("{python}"), line)
        case "foreign" if typed.startswith("{"):
            name, _, content = typed[1:-1].partition("}`")
            return role(context, name, content, line)
        case "foreign" | "code" if re.match(r"`\{?r\}? \S", typed) and context.is_quarto:
            context.note(line, "R is not run, so this value is shown as code")
            return f"`{typed[1:-1].partition(' ')[2]}`"
        case "label":
            return anchor_for(context, span.content)
        case "unclosed" | "unopened" | "py" | "claim":  # These mean something only to us.
            return re.sub(r"[$\\]", r"\\\g<0>", typed)
    return typed
