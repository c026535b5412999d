"""Our own blocks, as text."""

import textwrap

from site_builder.book.notebooks.reading import fenced
from site_builder.importing.context import Context


def block(kind: str, body: str, title: str = "", label: str = "", marker: str = "!!!") -> str:
    opener = f"{marker} {kind}"
    if words := " ".join(title.split()):
        opener += f' "{words}"'
    if label:
        opener += f" {{#{label}}}"
    return f"{opener}\n" + textwrap.indent(body.strip("\n") if body.strip() else "&nbsp;", "    ")


def captioned(kind: str, content: str, caption: str, label: str) -> str:
    body = f"{content or '&nbsp;'}\n\n{' '.join(caption.split()) or '&nbsp;'}"
    return block(kind, body, label=label)


def numbered(context: Context, kind: str, content: str, caption: str, name: str) -> str:
    """A figure or a table, which the source may call by `name`."""
    prefix = {"figure": "fig", "table": "tbl"}[kind]
    label = name and context.define(name, kind.capitalize(), caption or f"this {kind}", prefix)
    return captioned(kind, content, caption, label)


def left_over(context: Context, line: int, what: str, typed: str) -> str:
    context.note(line, f"{what} has no counterpart here, and is shown as it was typed")
    return block("todo", fenced(typed, "text"), "Not carried over")


def anchor(label: str) -> str:
    return f'<span id="{label}"></span>'


def anchor_for(context: Context, name: str, words: str = "here") -> str:
    """A place that the source may call by `name`. A link to it says `words`, if it has none."""
    return name and anchor(context.define(name, "", words))
