"""Chapters of cells, and what the build made of them."""

import html
import re
import textwrap


def cell(code, indent=""):
    return textwrap.indent(f"```python run\n{code}\n```\n\n", indent)


def code_exercise(name, tests, solution, starter="...", wrong=()):
    fences = [("starter", starter), ("tests", tests), ("solution", solution)]
    fences += [("wrong", program) for program in wrong]
    body = "".join(f"```python {role}\n{code}\n```\n\n" for role, code in fences)
    return f"!!! exercise {name}\n    Write it.\n\n{textwrap.indent(body, '    ')}"


def outputs(chapter):
    """The text that each of a built chapter's cells printed."""
    found = re.findall(r'<div class="cell-output">(.*?)</div></div>', chapter.body, re.S)
    return [html.unescape(re.sub("<.*?>", "", each)).strip() for each in found]
