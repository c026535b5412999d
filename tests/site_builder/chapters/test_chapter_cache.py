"""A chapter is rendered again exactly when something that it depends on has changed."""

import os
import shutil

import pytest
from support.books import shrinkage
from support.tiny import FIRST, LINE_SIM, examples_in

from site_builder.chapters import draft

pytestmark = pytest.mark.slow  # most start the readers' Python

SECOND = "chapters/02-second.md"
BOOK = {
    FIRST: "# A\n\\py{sim('line').facts['top']:.0f} \\py{open('n.txt').read()} $\\ref{b}a$",
    SECOND: "# B\n$$b \\label{b}$$",
    "sims/line.py": LINE_SIM,
    "sims/other.py": LINE_SIM,
    "n.txt": "7",
}


@pytest.fixture
def rendered(tiny, monkeypatch):
    """The names of the chapters rendered since BOOK was built."""
    tiny.make(BOOK)
    names, real = [], draft.render_draft

    def spy(build, source, *rest):
        names.append(source.name)
        return real(build, source, *rest)

    monkeypatch.setattr(draft, "render_draft", spy)
    return names


@pytest.mark.parametrize(
    ("change", "again", "text"),
    [
        ({}, [], r"1 7 ⟦\text{2.1}a⟧"),
        ({SECOND: "# B\n$$a \\label{a}$$\n$$b \\label{b}$$"}, ["second"], r"1 7 ⟦\text{2.2}a⟧"),
        ({"sims/other.py": LINE_SIM + "# changed"}, [], "1 7"),
        ({"sims/line.py": LINE_SIM.replace('"top": slope', '"top": 5')}, ["first"], "5 7"),
        ({"n.txt": "8"}, ["first"], "1 8"),
        ({"lib/new.py": ""}, [], "1 7"),
    ],
)
def test_only_what_depends_on_a_change_is_redone(tiny, rendered, change, again, text):
    assert text in tiny.body(change)
    assert rendered == again


def test_a_changed_library_and_loader_reach_the_prose(tiny):
    code = "from lib.n import N\nfrom pycore.sim import read_data"
    text = f"# A\n```python build\n{code}\n```\n\\py{{N}} \\py{{int(read_data('m.txt'))}}"
    files = {FIRST: text, "lib/n.py": "N = 1", "data/m.txt.py": "print(2)"}
    assert tiny.body(files) == "<p>1 2</p>"
    assert tiny.body({"lib/n.py": "N = 3", "data/m.txt.py": "print(4)"}) == "<p>3 4</p>"
    assert not list(tiny.root.rglob("__pycache__"))


def test_the_same_book_gives_the_same_bytes_anywhere(tiny, tmp_path):
    tiny.build(BOOK | {"chapters/03-third.md": "\n".join(examples_in("exercises.md"))})
    before = tiny.snapshot()
    moved = shutil.copytree(tiny.root, tmp_path / "elsewhere/book")
    tiny.out = tmp_path / "elsewhere/out"
    done = shrinkage("build", moved, "--out", tiny.out, env=os.environ | {"PYTHONHASHSEED": "7"})
    assert done.returncode == 0, done.stderr
    assert tiny.snapshot() == before
