"""A chapter's cells as a Jupyter notebook file."""

import json

from site_builder.book.settings import Book
from site_builder.chapters.link import Chapter
from site_builder.core.site import relative_url
from site_builder.core.strings import say, say_markdown
from site_builder.markup.rendered import Cell

_CHECK = """\
import numpy as np


def matches_page(value, expected):
    ""{purpose}""
    np.testing.assert_allclose(value, expected, rtol=1e-6, atol=1e-9)
    print({passed})"""

_RUN_TESTS = """\
import ast
import math


def close(a, b, tolerance=1e-6):
    if hasattr(a, "__len__") and hasattr(b, "__len__"):
        return len(a) == len(b) and all(close(x, y, tolerance) for x, y in zip(a, b))
    return math.isclose(a, b, rel_tol=tolerance, abs_tol=tolerance)


def run_tests(tests):
    ""{purpose}""
    names = dict(globals())
    for statement in ast.parse(tests).body:
        try:
            exec(ast.unparse(statement), names)
        except Exception as failure:
            print({failed}, ast.unparse(statement), repr(failure), sep="\\n")
            return
    print({passed})"""


def notebook_file(book: Book, chapter: Chapter) -> str:
    title = f"*{book.title}*"
    if book.url:
        title = f"[{title}]({book.url}{relative_url('', chapter.source.page)})"
    sources = (
        say_markdown("notebook.builds_on", title=f"*{each.title}*") for each in book.lineage[1:]
    )
    credit = " ".join([say_markdown("notebook.from_book", title=title), *sources])
    cells = [*chapter.notebook, Cell("markdown", credit)]
    for call, definition in _helpers().items():
        uses = [at for at, cell in enumerate(cells) if cell.kind == "code" and call in cell.source]
        if uses:
            first_code = next(at for at, cell in enumerate(cells) if cell.kind == "code")
            cells.insert(first_code, Cell("code", definition))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {
        "cells": [_cell(cell, index) for index, cell in enumerate(cells)],
        "metadata": {"kernelspec": kernel, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def _helpers() -> dict[str, str]:
    """The definition of each function that cells may call, by the start of such a call."""

    def literal(key: str) -> str:
        return json.dumps(say(key), ensure_ascii=False)

    return {
        "matches_page(": _CHECK.format(
            purpose=literal("notebook.check_purpose"), passed=literal("notebook.check_passed")
        ),
        "run_tests(": _RUN_TESTS.format(
            purpose=literal("notebook.tests_purpose"),
            failed=literal("notebook.test_failed"),
            passed=literal("notebook.tests_passed"),
        ),
    }


def _cell(cell: Cell, index: int) -> dict[str, object]:
    lines = cell.source.splitlines(keepends=True)
    common = {"cell_type": cell.kind, "id": f"cell-{index}", "metadata": {}, "source": lines}
    return common | {"execution_count": None, "outputs": []} if cell.kind == "code" else {**common}
