"""The book's own Python is what an author could write: it uses only pycore's public names."""

import ast
import re
import textwrap
from importlib import import_module

import pytest
from support.content import CONTENT

DOORS = ("pycore", "pycore.sim", "pycore.table", "pycore.analysis", "pycore.linalg")
FENCE = re.compile(r"^( *)```python (?!notebook)\w+\n(.*?)^\1```$", re.M | re.S)
GIVEN_VALUE = re.compile(r"\\py\{[^{}]*\}")
SOURCES = sorted([*CONTENT.rglob("*.py"), *CONTENT.glob("chapters/*.md")])


def private_names(code):
    """Each module or name of pycore that the code uses, and that no door exports."""
    used = []
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            used += [(alias.name, None) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            used += [(node.module or "", alias.name) for alias in node.names]
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) in DOORS:
            used.append((ast.unparse(node.value), node.attr))
    return [
        (module, name)
        for module, name in used
        if module.partition(".")[0] == "pycore"
        and f"{module}.{name}" not in DOORS
        and (module not in DOORS or (name and name not in import_module(module).__all__))
    ]


def test_the_book_uses_only_what_pycore_exports():
    found = {}
    for path in SOURCES:
        text = path.read_text(encoding="utf-8")
        blocks = [text] if path.suffix == ".py" else [code for _, code in FENCE.findall(text)]
        programs = [GIVEN_VALUE.sub("0", textwrap.dedent(code)) for code in blocks]
        found[path] = [name for code in programs for name in private_names(code)]
    assert len(found) > 50 and {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize(
    "code",
    [
        "import pycore.models",
        "from pycore.sim.view import View",
        "from pycore.sim import plain",
        "pycore.solvers.x",
    ],
)
def test_a_private_name_is_noticed(code):
    assert private_names(code)


@pytest.mark.parametrize(
    "path", sorted(CONTENT.glob("chapters/[0-2]*.md")), ids=lambda path: path.stem
)
def test_every_coding_exercise_has_wrong_programs(path):
    exercises = path.read_text(encoding="utf-8").split("!!! exercise ")[1:]
    coding = [text for text in exercises if "```python starter" in text]
    assert coding and all(text.count("```python wrong") >= 3 for text in coding)
