"""The command, where the locale is not UTF-8 and where little may be written."""

import json
import os
import re
import subprocess
import sys

import pytest
from support.books import REPOSITORY, SMALLEST_BOOK, shrinkage, write_files
from support.cells import code_exercise
from support.peers import ACTIONLINT

ASCII = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
# Root may write anywhere, so the command is told that it may not, and is ended if it tries.
READ_ONLY = """
import os, sys
closed, access = tuple(sys.argv.pop(1).split(os.pathsep)), os.access
is_closed = lambda path: not isinstance(path, int) and os.path.abspath(path).startswith(closed)
os.access = lambda path, mode: access(path, mode) and not (mode & os.W_OK and is_closed(path))

def refuse(event, given):
    is_writing = event == "os.mkdir" or event == "open" and given[2] & (os.O_WRONLY | os.O_RDWR)
    if is_writing and is_closed(given[0]):
        raise PermissionError(13, "Permission denied", given[0])

sys.addaudithook(refuse)
from site_builder.cli import main
main()
"""


def complaints(done):
    """A busy machine adds lines of progress."""
    return re.sub(r"(?m)^\w+: \d+ of \d+\n", "", done.stderr)


@pytest.mark.slow
def test_text_is_utf8_under_any_locale(tmp_path):
    files = {
        "book.toml": 'title = "Régression"',
        "data/u.txt": "Bühlmann",
        "chapters/01-é.md": "\\py{open('data/u.txt').read()}",
    }
    done = shrinkage("build", cwd=write_files(tmp_path, files), env=os.environ | ASCII)
    assert (done.returncode, complaints(done)) == (0, "")
    assert "<p>Bühlmann</p>" in (tmp_path / "build/site/chapters/é.html").read_text("utf-8")
    assert (tmp_path / "build/site/régression.zip").exists()


@pytest.mark.slow
def test_building_and_marking_write_only_where_they_are_told(tmp_path):
    def run(*arguments):
        closed = os.pathsep.join([str(REPOSITORY), str(book)])
        command = [sys.executable, "-B", "-c", READ_ONLY, closed, *arguments]
        return subprocess.run(command, cwd=book, capture_output=True, text=True)

    chapter = {"chapters/01-first.md": code_exercise("e", "assert x == 1", "x = 1")}
    book = write_files(tmp_path / "book", SMALLEST_BOOK | chapter | {"book.id": "tiny"})
    heading = {"format": "shrinkage-hand-in", "version": 1, "book": "tiny", "chapter": "first"}
    answers = {"student": "Ada", "exercises": {"e": {"answer": "x = 1", "asked": "7ab7d79b"}}}
    write_files(tmp_path, {"ada.json": json.dumps(heading | answers)})
    assert "name another place with --out" in run("build").stderr
    for command in (["build"], ["mark", ".", "../ada.json"]):
        done = run(*command, "--out", tmp_path / command[0])
        assert (done.returncode, complaints(done)) == (0, "")
    assert "Ada,1,1," in (tmp_path / "mark").read_text("utf-8")


@pytest.mark.peers
def test_the_workflows_pass_actionlint():
    workflows = [*REPOSITORY.glob(".github/*/*.yml"), *REPOSITORY.glob("assets/*/.github/*/*.yml")]
    done = subprocess.run([ACTIONLINT, *workflows], capture_output=True, text=True)
    assert (len(workflows), done.returncode, done.stdout) == (2, 0, "")
