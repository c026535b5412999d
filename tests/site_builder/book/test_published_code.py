"""Of a book's code and data, readers get what its pages need and no more."""

import io
import zipfile

import pytest
from support.books import shrinkage, write_files
from support.tiny import FIRST, LINE_SIM

pytestmark = pytest.mark.slow  # most start the readers' Python

LIBRARY = """\
from pycore.sim import read_data

MARKS = "marks.csv"

def marks():
    return read_data(MARKS)

def rare():
    from lib import late
    return read_data("rare.csv")
"""
SIM = "from lib.shared import rare\nfrom pycore.sim import read_data\n" + LINE_SIM.replace(
    "    chart =", "    rare() if slope == 0.5 else read_data('u' + 'sed.csv')\n    chart ="
)
BOOK = {
    FIRST: """\
        # A
        ```python build
        from lib.answers import ANSWER
        from lib.shared import marks
        ```
        \\py{len(marks())}

        ```python run
        from lib.shared import read_data
        len(open("data/" + "cell.csv").read())
        ```
        """,
    "sims/line.py": SIM,
    "lib/shared.py": LIBRARY,
    "lib/late.py": "",
    "data/used.csv": "1",
    "data/rare.csv": "1",
    "data/cell.csv": "1",
    "data/marks.csv": "Ada-got-97",
    "data/raw.csv": "Ada-got-97",
    "data/made.csv.py": "print(open('data/raw.csv').read())",
    "lib/answers.py": "ANSWER = 'Ada-got-97'",
    "sims/line.py.bak": "Ada-got-97",
    "sims/_draft.py": "# Ada-got-97",
}
NEEDED = "data/cell.csv, data/rare.csv, data/used.csv, lib/late.py, lib/shared.py"


def packed(tiny):
    archive = zipfile.ZipFile(
        io.BytesIO(tiny.made.build.site.read(tiny.made.build.site.names["book.zip"]))
    )
    return {name: archive.read(name) for name in archive.namelist() if "/" in name}


def test_only_what_pages_need_is_published_cold_or_cached(tiny):
    for _ in ("cold", "cached"):
        tiny.build(BOOK)
        assert (
            ", ".join(name for name in packed(tiny) if not name.startswith("sims/line.")) == NEEDED
        )
        assert not any(
            b"Ada-got-97" in data for data in [*packed(tiny).values(), *tiny.snapshot().values()]
        )


def test_the_summary_lists_it(tiny):
    done = shrinkage("build", cwd=write_files(tiny.root, BOOK))
    assert f"with the sims: {NEEDED}" in " ".join(done.stdout.split())


def test_a_setting_adds_more(tiny):
    settings = 'title = "T"\npublish = ["data/ma*.csv", "notes"]'
    cell = "```python run\nopen('notes/a.txt').read()\n```"
    tiny.make(BOOK | {"book.toml": settings, "notes/a.txt": "", "chapters/02-b.md": cell})
    assert {"data/made.csv", "data/marks.csv", "notes/a.txt"} < packed(tiny).keys()
    assert "data/raw.csv" not in packed(tiny)
    [message] = tiny.mistakes({"book.toml": 'title = "T"\npublish = ["notes", "gone.csv"]'})
    assert message.startswith("book.toml:2: 'gone.csv' names no file in the book")


@pytest.mark.parametrize(
    ("files", "start"),
    [
        ({FIRST: "```python run\nopen('a.txt').read()\n```"}, "01-first.md:1: this reads a.txt"),
        (
            {FIRST: "```python run\nopen('../b.txt').read()\n```"},
            "01-first.md:1: this reads ../b.txt",
        ),
        ({"sims/a.py": "open('a.txt').read()\n" + LINE_SIM}, "a.py:1: this reads a.txt"),
    ],
)
def test_reading_what_readers_will_not_have_fails(tiny, files, start):
    [message] = tiny.mistakes({"a.txt": "", "../b.txt": ""} | files)
    assert message.startswith(f"{start}, which readers will not have")


def test_a_cell_may_read_what_it_wrote(tiny):
    code = "import tempfile\nwith tempfile.TemporaryDirectory() as d:\n"
    code += "    open(d + '/a', 'w').write('7')\n    print(open(d + '/a').read())"
    assert ">7" in tiny.body(f"```python run\n{code}\n```")
