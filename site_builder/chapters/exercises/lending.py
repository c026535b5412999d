"""Gives an exercise's tests the imports that they take from the program.

A right program may well write `from math import sqrt` where the starter had `import math`.
"""

import ast
import contextlib
from dataclasses import replace

from site_builder.markup.syntax.blocks import Block


def with_imports_lent(code: dict[str, Block], is_homework: bool) -> dict[str, Block]:
    given, solved = (_imports_in(code[role].text) for role in ("starter", "solution"))
    # An import that only the solution has may be the very thing that is asked for.
    lent = {
        name: line
        for name, line in solved.items()
        if given.get(name) == line or (is_homework and line.startswith("import "))
    }
    tests = {role: block for role, block in code.items() if role in ("tests", "examples")}
    return code | {role: _headed(block, lent) for role, block in tests.items()}


def _headed(tests: Block, lent: dict[str, str]) -> Block:
    used = {node.id for node in ast.walk(_parsed(tests.text)) if isinstance(node, ast.Name)}
    lines = [lent[name] for name in sorted(used & lent.keys() - _imports_in(tests.text).keys())]
    return replace(tests, line=tests.line - len(lines), text="\n".join([*lines, tests.text]))


def _imports_in(source: str) -> dict[str, str]:
    """Each name that an import at the top level binds, with a line that binds it alone."""
    lines = {}
    for node in _parsed(source).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            lead = f"from {node.module} " if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                name = alias.asname or alias.name.partition(".")[0]
                lines[name] = f"{lead}import {ast.unparse(alias)}"
    return lines


def _parsed(source: str) -> ast.Module:
    with contextlib.suppress(SyntaxError, ValueError):  # reported when the code is run
        return ast.parse(source)
    return ast.Module([], [])
