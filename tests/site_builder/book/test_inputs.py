"""A rebuild equals a cold build, whatever the book's code reads; and code cannot run for ever."""

import contextlib
import os
import shutil
import sqlite3
import sys

import pytest
from support.books import write_files
from support.tiny import FIRST, LINE_SIM

from site_builder.book.running import watchdog

QUOTES_SIM = "# A\n\\py{sim('line').facts['top']}"
QUOTES_DATA = (
    "# A\n```python build\nfrom pycore.sim import read_data\n```\n\\py{read_data('n.txt')}"
)


def sim_of(expression, imports=""):
    return f"{imports}\n" + LINE_SIM.replace('"top": slope', f'"top": {expression}')


def chapter_of(expression, imports="import os"):
    return f"# A\n```python build\n{imports}\n```\n\\py{{{expression}}}"


def loader_of(expression):
    imports = "import os, subprocess, sys\nfrom pathlib import Path"
    return {FIRST: QUOTES_DATA, "data/n.txt.py": f"{imports}\nprint({expression})"}


REMEMBERS = "import functools\n@functools.cache\ndef n():\n    return open('raw/n.txt').read()"
COPIES = "import sys; print(open('raw/n.txt').read())"

# Each book shows 1, and then 2.
CASES = {
    "a loader's input": (loader_of("open('raw/n.txt').read()"), {"raw/n.txt": "2"}),
    "one outside the book": (loader_of("open('../n.txt').read()"), {"../n.txt": "2"}),
    "a folder's listing": (loader_of("len(list(Path('raw').glob('*')))"), {"raw/m.txt": ""}),
    "a file's coming": (loader_of("1 + Path('raw/m.txt').exists()"), {"raw/m.txt": ""}),
    "what another program reads": (
        loader_of(f"subprocess.check_output([sys.executable, '-c', {COPIES!r}], text=True)"),
        {"raw/n.txt": "2"},
    ),
    "another loader's input": (
        loader_of("__import__('pycore.sim').sim.read_data('a.txt')") | {"data/a.txt.py": COPIES},
        {"raw/n.txt": "2"},
    ),
    "a helper in sims/": (
        {
            FIRST: QUOTES_SIM,
            "sims/_n.py": "N = 1",
            "sims/line.py": sim_of("N", "from sims._n import N"),
        },
        {"sims/_n.py": "N = 2"},
    ),
    "a module beside book.toml": (
        {FIRST: chapter_of("N", "from n import N"), "n.py": "N = 1"},
        {"n.py": "N = 2"},
    ),
    "what a library remembered for an earlier chapter": (
        {
            "lib/n.py": REMEMBERS,
            "chapters/00-early.md": chapter_of("n()", "from lib.n import n"),
            FIRST: chapter_of("n()", "from lib.n import n"),
        },
        {"raw/n.txt": "2"},
    ),
    "a module's coming": (
        {
            FIRST: chapter_of("N", "try:\n    from lib.n import N\nexcept ImportError:\n    N = 1"),
            "lib/m.py": "",
        },
        {"lib/n.py": "N = 2"},
    ),
}


@pytest.mark.parametrize(("book", "change"), CASES.values(), ids=CASES)
def test_a_change_reaches_the_page(tiny, book, change):
    tiny.make({"raw/n.txt": "1", "../n.txt": "1"} | book)
    assert tiny.made.chapters[-1].body.split() in (["<p>1</p>"], ["<p>1", "</p>"])
    assert tiny.make(change).chapters[-1].body.split() in (["<p>2</p>"], ["<p>2", "</p>"])


def database(number):
    with contextlib.closing(sqlite3.connect(":memory:")) as made:
        made.executescript(f"create table t (n); insert into t values ({number})")
        return made.serialize()


def query(database="':memory:'", attach=None):
    attaching = f".execute('attach ? as other', [{attach}])" if attach else ""
    return f"sqlite3.connect({database}){attaching}.execute('select n from t').fetchone()[0]"


@pytest.mark.parametrize(
    ("name", "expression"),
    [
        ("raw/n.db", query("'file:raw/n.db?mode=ro', uri=True")),
        ("raw/n.db", query(attach="'raw/' + 'n.db'")),
        ("../n.db", query(attach="os.path.join('..', 'n.db')")),
    ],
)
def test_a_file_that_compiled_code_opens_counts(tiny, name, expression):
    chapter = chapter_of(expression, "import os, sqlite3")
    assert tiny.body({FIRST: chapter, name: database(1)}) == "<p>1</p>"
    assert tiny.body({name: database(2)}) == "<p>2</p>"


def test_so_does_one_that_an_installed_package_may_open_unseen(tiny, tmp_path, monkeypatch):
    """It stands for a reader of Parquet. Nothing else makes its chapter run again."""
    code = "import ctypes\nRUNS = []\ndef exists(path):\n    RUNS.append(1)\n"
    code += "    return ctypes.CDLL(None).access(path, 0) == 0"
    write_files(tmp_path, {"site-packages/columns.py": code})
    monkeypatch.syspath_prepend(tmp_path / "site-packages")
    assert (
        tiny.body({FIRST: chapter_of("exists(b'a.bin')", "from columns import exists")})
        == "<p>False</p>"
    )
    assert tiny.body({"a.bin": ""}) == tiny.body({"index.md": "Hello"}) == "<p>True</p>"
    assert len(sys.modules.pop("columns").RUNS) == 2


@pytest.mark.parametrize(
    ("expression", "shown"),
    [
        ("sorted(glob.glob('data/*.csv'))", "data/a.csv data/b.csv data/made.csv data/own.csv"),
        ("sorted(path.read_text() for path in Path('data').rglob('*.csv'))", "A C made mine own"),
        ("sorted(name for _, _, names in os.walk('data/more') for name in names)", "c.csv n.db"),
        ("[os.path.exists('data/a.csv'), Path('data/made.csv').stat().st_size]", "True 4"),
        (f"[{query(repr('data/more/n.db'))}]", "7"),
    ],
)
def test_a_borrowed_chapter_finds_every_file_in_one_folder(tiny, expression, shown):
    imports = "import glob, os, sqlite3\nfrom pathlib import Path"
    source = {
        "book.toml": 'title = "Source"',
        "chapters/00-lent.md": chapter_of(f"' '.join(map(str, {expression}))", imports),
        **{"data/a.csv": "A", "data/b.csv": "B", "data/more/c.csv": "C"},
        **{"data/made.csv.py": "print('made', end='')", "data/more/n.db": database(7)},
    }
    write_files(tiny.root.with_name("source"), source)
    edition = {"book.toml": 'title = "T"\nextends = "../source"', "data/b.csv": "mine"}
    tiny.make(edition)
    assert tiny.body({"data/own.csv": "own"}) == f"<p>{shown}</p>"


def test_files_under_a_linked_folder_count(tiny, tmp_path):
    write_files(tmp_path, {"shared/n.txt": "1"})
    (tiny.root / "data").mkdir()
    (tiny.root / "data/link").symlink_to(tmp_path / "shared")
    (tmp_path / "shared/loop").symlink_to(tiny.root / "data")
    sim = sim_of("read_data('link/n.txt')", "from pycore.sim import read_data")
    assert tiny.body({FIRST: QUOTES_SIM, "sims/line.py": sim}) == "<p>1</p>"
    assert "data/link/n.txt" in tiny.made.build.code.published
    assert tiny.body({"../shared/n.txt": "2"}) == "<p>2</p>"


def test_a_variable_of_the_environment_counts(tiny, monkeypatch):
    assert tiny.body({FIRST: chapter_of("os.getenv('YEAR', 1)")}) == "<p>1</p>"
    monkeypatch.setenv("YEAR", "2")
    assert tiny.body({}) == "<p>2</p>"


def test_an_upgraded_package_counts(tiny, tmp_path, monkeypatch):
    write_files(tmp_path, {"site-packages/upgraded.py": "N = 1"})
    monkeypatch.syspath_prepend(tmp_path / "site-packages")
    assert tiny.body({FIRST: chapter_of("N", "from upgraded import N")}) == "<p>1</p>"
    del sys.modules["upgraded"]
    assert tiny.body({"../site-packages/upgraded.py": "N = 2"}) == "<p>2</p>"


def test_any_damage_to_the_cache_leaves_the_site_as_a_cold_build_makes_it(tiny):
    tiny.build({"sims/line.py": LINE_SIM} | loader_of("1111") | {"chapters/02-b.md": "Text 1111"})
    cold, cache = tiny.snapshot(), tiny.out.with_name(".site-cache")
    for file in [path for path in cache.rglob("*") if path.is_file()]:
        data = bytearray(file.read_bytes().replace(b"1111", b"2222"))
        if file.suffix == ".zip" or file.parent.name == "templates":
            data[len(data) // 2] ^= 0xFF
        file.write_bytes(data)
    shutil.rmtree(tiny.out)
    tiny.build()
    assert tiny.snapshot() == cold


LOOP = "while True:\n    try:\n        pass\n    except Exception:\n        pass"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("files", "place"),
    [
        ({FIRST: f"# A\n```python build\n{LOOP}\n```"}, "01-first.md:"),
        ({FIRST: f"# A\n```python run\n{LOOP}\n```"}, "01-first.md:2"),
        ({FIRST: "# A\n\\py{max(x for x in iter(int, 1))}"}, "01-first.md:2"),
        ({"sims/line.py": sim_of("max(x for x in iter(int, 1))")}, "line.py:8"),
        ({"data/a.csv.py": LOOP}, "a.csv.py:"),
    ],
)
def test_an_endless_loop_is_named_and_stopped(tiny, files, place, monkeypatch, capfd):
    monkeypatch.setattr(watchdog, "NOTICE_SECONDS", 0.1)
    [message] = tiny.mistakes({"book.toml": 'title = "T"\ntime_limit = 1.5'} | files)
    assert message.startswith(place)
    assert "this code was stopped after 1.5 s; mend it if it never ends" in message
    assert "still running; it will be stopped after 1.5 s" in capfd.readouterr().err
    assert os.stat.__name__ == "stat"


def test_a_package_installed_on_the_path_is_imported_once(tiny, tmp_path, monkeypatch):
    counts = "import os\nos.environ['IMPORTS'] += '+'"
    write_files(tmp_path, {"target/counts.py": counts, "target/counts-1.dist-info/METADATA": ""})
    monkeypatch.syspath_prepend(tmp_path / "target")
    monkeypatch.setenv("IMPORTS", "")
    chapter = chapter_of("1", "import counts")
    tiny.build({FIRST: chapter, "chapters/02-b.md": chapter})
    sys.modules.pop("counts", None)
    assert os.environ["IMPORTS"] == "+"
