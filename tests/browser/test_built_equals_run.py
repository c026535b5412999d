"""What the build put under a cell is what Run gives, and what happens to it afterwards."""

import pytest
from playwright.sync_api import expect
from support.cells import cell, code_exercise
from support.reading import exercise, feedback, press, run, write

PROBES = [
    "import sys, platform\nsys.platform, sys.version, sys.maxsize, platform.machine()",
    "print({'pear', 'fig', 'plum', 'lime', 'date'}, hash('fig'), {2**40, 3, 2**33})",
    "print(sum([0.1] * 10), sum([1e100, 1.0, -1e100]))",
    "import pycore\nr = pycore.Random(1)\n"
    "X = [[r.normal() for _ in range(40)] for _ in range(500)]\n"
    "pycore.fit(X, [row[0] + row[1] for row in X], 0.1).coef[:2]",
    "import numpy as np\nnp.__version__, np.arange(70_001, dtype=np.int64).sum(), np.intp",
    "g = np.random.default_rng(0).normal(size=(9, 9))\nnp.linalg.svd(g)[1].tolist(), g.sum()",
    "import functools\n@functools.cache\ndef depth(n):\n    try: return depth(n + 1)\n"
    "    except RecursionError: return n\ndepth(0)",
    "import warnings\nwarnings.warn('Mind')\n"
    "print('\\n é\\r<i>&amp;', end='', file=sys.stderr)\ndepth",
    "print()\nimport logging\nlogging.warning('first')",
    "logging.warning('second')",
    "import glob, os\nglob.glob('data/*.csv'), os.listdir('data'), os.stat('data/b' + '.csv')[6]",
    "from lib.tools import read\nread('a.csv')",
    "from pycore.sim import *\nprint('above')\nshow(Sentence('Between.'))\nprint('below')",
]
FILES = {
    "chapters/01-first.md": "# First\n\n" + "".join(map(cell, PROBES)),
    "chapters/02-second.md": "# Second\n\n"
    + "".join(map(cell, ["x = 1", "import random\ny = random.random()", "print(y)"]))
    + code_exercise("total", "import numpy as np\nnp.testing.assert_equal(n, sum([3, 4]))", "n = 7")
    + code_exercise("own", "assert max(1, 2) == 'mine'", "def max(a, b): return 'mine'"),
    "lib/tools.py": "def read(name): return open('data/' + name).read()",
    "data/a.csv": "Bühlmann",
    "data/b.csv": "private",
    "data/inner/c.txt": "",
}


@pytest.fixture(scope="module")
def site(build_book):
    return build_book(FILES)


def cells_of(page, site, name):
    page.goto((site / f"chapters/{name}.html").as_uri())
    return page.locator(".prose > .cell").all()


def test_run_gives_what_the_build_did(page, site):
    cells = cells_of(page, site, "first")
    built = page.locator(".cell-output").all_text_contents()
    assert len(built) == len(PROBES) and all(built)
    for _ in ("first", "again"):
        for each, text in zip(cells, built, strict=True):
            run(each)
            assert each.locator(".cell-output").text_content() == text
            expect(page.locator("[data-stale]")).to_have_count(0)
    assert built[-1].split() == ["above", "Between.below"]
    assert "does not publish it" in run(cells[-1], "open('data/b.csv')")


@pytest.fixture
def second(page, site):
    return cells_of(page, site, "second")


def test_output_is_stale_once_a_cell_above_has_made_other_values(page, second):
    run(second[0])
    expect(page.locator("[data-stale]")).to_have_count(0)
    for _ in ("than the build's", "than the last run's"):
        run(second[1])
        expect(second[2]).to_contain_text("a cell above has made other values")
        run(second[2])
        expect(page.locator("[data-stale]")).to_have_count(0)


def test_an_emptied_cell_stays_empty(page, second):
    write(second[0], "")
    assert "NameError" in run(second[1], "x")
    page.reload()
    assert "NameError" in run(second[1])
    press(second[0], "Reset")
    assert run(second[1]) == "1"


def test_all_that_was_printed_before_an_endless_loop_is_shown(second):
    write(second[0], "for n in range(3000): print(n)\nprint('last', end='')\nwhile True: pass")
    press(second[0], "Run")
    expect(second[0].locator(".cell-output")).to_contain_text("2999 last")
    press(second[0], "Stop")
    expect(second[0].locator(".cell-output")).to_contain_text("2999 last")


def test_a_reader_is_told_of_an_overflow_and_of_any_recursion(watch, second):
    watch.allow("fatal error|RangeError")
    assert "dtype=np.int64" in run(second[0], "import numpy as np\nnp.arange(70_001).sum()")
    deep = "print('a')\nx = []\nfor _ in range(9000): x = [x]\nrepr(x)"
    assert run(second[0], deep).split()[:2] == ["a", "RecursionError:"]
    assert run(second[0], "2") == "2"


@pytest.mark.parametrize(
    ("name", "program"), [("total", "sum = n = 7"), ("own", "max = lambda *_: 'mine'")]
)
def test_the_tests_take_a_builtin_from_the_program_only_if_asked(page, second, name, program):
    root = exercise(page, name)
    write(root, program)
    press(root, "Run the tests")
    expect(feedback(root)).to_contain_text("Every test passes.")
