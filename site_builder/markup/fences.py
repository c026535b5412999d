"""Fenced code: shown, run unseen at build time, or runnable by the reader."""

import sys

from site_builder.markup.blocks import Block, parse
from site_builder.markup.document import Document
from site_builder.markup.highlight import highlight
from site_builder.markup.lines import Line
from site_builder.problems import suggest

EXERCISE_ROLES = ("starter", "tests", "solution")
_ROLES = ("build", "run", "notebook", *EXERCISE_ROLES)


def role_of(block: Block) -> str:
    """The word after "python" on a fence, or nothing."""
    words = block.info.lower().split() if block.kind == "fence" else []
    has_role = len(words) == 2 and words[0] in ("python", "py") and words[1].isalpha()
    return words[1] if has_role else ""


def render_fence(doc: Document, block: Block) -> str:
    role = role_of(block)
    if role == "build":
        return _run_unseen(doc, block)
    if role == "run":
        from site_builder.exercises.cells import render_cell

        return render_cell(doc, block)
    if role == "notebook":
        from site_builder.notebook import prepare_cell

        return prepare_cell(doc, block)
    if role in EXERCISE_ROLES:
        doc.report(block.line, f"a '{role}' block belongs in an exercise; indent it under one")
    elif role:
        doc.report(block.line, f"unknown kind of Python block '{role}'; {suggest(role, _ROLES)}")
    return highlight(block.text, block.info)


def _run_unseen(doc: Document, block: Block) -> str:
    markdown = "\n\n".join(map(str, doc.script.run(block.text, block.line + 1)))
    doc.emitted[block.line] = parse([Line(block.line, text) for text in markdown.split("\n")])
    return _draw_shown(doc, block.line) + doc.renderer(doc, doc.emitted[block.line])


def _draw_shown(doc: Document, line: int) -> str:
    if "pycore.sim" not in sys.modules:
        return ""
    from pycore.browser.cells import take_shown
    from site_builder.sims import draw_view

    with doc.script.guarded(line, "show()"):
        return "".join(draw_view(doc.build, view) for view in take_shown())
    return ""
