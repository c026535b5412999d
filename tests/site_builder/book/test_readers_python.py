"""The readers' own Python, as the builder runs it."""

import contextlib
import shutil
import sqlite3

import pytest
from support.books import write_files
from support.cells import cell, code_exercise, outputs
from support.tiny import FIRST

from site_builder.book.reader import session
from site_builder.book.reader.python import ReaderPython

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("book"), {"n.py": "def square(x): return x * x"})
    python = ReaderPython({"lib/n.py": folder / "n.py"}, {})

    def run_code(code):
        ran = python.run("cells:run_cell", {"code": code}, contextlib.nullcontext)
        return ran.outcome["error"] or ran.printed.strip()

    return run_code


START = "import math, numpy as np\nx = np.arange(70_001)\n"


@pytest.mark.parametrize(
    "code",
    [
        *("x.sum()", "np.sum(x, axis=0)", "sum(x)", "sum(n for n in x)", "x.cumsum()[5]"),
        *("(x * x).mean()", "x**2 / 2", "x @ x", "np.dot(x, x)", "np.einsum('i,i', x, x)"),
        *("x *= x", "x[1:] *= 70_000", "n = 70_000; n *= x", "x[-1] ** 2", "x[-1] * x[-1]"),
        *(
            "2 ** np.arange(40)",
            "1 << np.arange(40)",
            "np.prod(range(1, 21))",
            "math.prod(x[1:20])",
        ),
        *("np.add.reduce(x)", "np.square(x)", "np.power(10, 10)", "np.outer(x[-2:], x[-2:])"),
        *("np.array([3e9]).astype(int)", "np.vander(np.arange(50), 8)", "np.prod([2] * 64)"),
        *("[f(x) for f in (np.mean, np.sum)]", "total = x.sum; total()", "list(map(np.sum, [x]))"),
        *("np.apply_along_axis(np.sum, 0, x)", "pow(x, 2)", "np.lcm(99991, 99989)"),
        *("np.linspace(0, 1e10, 3, dtype=int)", "np.int32(x * 1e6)", "n = x[-1]; n **= 2"),
        *("np.linalg.multi_dot([x[None], x[:, None]])", "n = x[-1]; n *= n"),
        "import functools, operator; functools.reduce(operator.mul, [x, x])",
        *("x[:] = x * 1e6", "x[:2] = np.array([1, 2**40])", "x[[1]] = np.array([3e9])"),
        *("x += x.astype(np.int64) * x", "np.int32(np.int64(2**40))"),
        *("np.add.at(x, [0] * 9, 2**30)", "np.trapezoid(x * 30_000)", "eval('x**2')"),
        *("np.vecdot(x, x)", "np.matvec(x[None], x)", "np.vecmat(x, x[:, None])"),
        *("np.convolve(x, x[-3:])", "np.inner(x, x)", "np.vdot(x, x)", "np.kron(x[-2:], x[-2:])"),
        *("np.polyval([1, 0, 0], x[-1])", "np.cumprod(x[1:20])", "np.lcm.reduce(x[1:30])"),
        *("np.stack([x, x], 1).sum(0)", "np.add.reduceat(x, [0, 5])", "x[::-1] @ x[::-1]"),
        *("np.int32(1) << 40", "2 ** x[40]", "x.astype('>f8').__mul__(1e6).astype('>i4')"),
        *("np.diff([-2**31, 2**31 - 1])", "x.astype('i') ** np.intc(2)", "np.full(2, 3e9, int)"),
        "np.stack([0 * x, x])[:, None] @ np.stack([x, x])[..., None]",
        *(
            "np.datetime64('2024-01-01', 'ms').astype(int)",
            "np.array([2**40], 'm8[s]').astype(int)",
        ),
        "x[:1] = np.array([2**40], 'm8[s]')",
        *("np.full(2 * 10**7, 255, np.uint8).sum()", "np.arange(1, 16, dtype=np.uint8).prod()"),
        *("np.full((3, 2), 2**31, np.uint32).sum(0)", "np.fromstring('8000000000', int, sep=' ')"),
        "with np.errstate(all='ignore'): x * x",
        "np.seterr(all='ignore'); x[-1] * x[-1]",
        "from lib.n import square; square(x)",
        "import warnings\nwith warnings.catch_warnings(action='ignore'): sum(x)",
    ],
)
def test_an_overflow_is_an_error_that_gives_the_fix(run, code):
    assert "OverflowError: an integer has outgrown" in (error := run(START + code))
    assert "dtype=np.int64" in error


@pytest.mark.parametrize(
    ("code", "printed"),
    [
        ("print(x.astype(np.int64).sum(), x.sum(dtype=np.int64))", "2450035000 2450035000"),
        (
            "print(x.mean(), (x * 1.0 * x)[-1], x[:9].sum(), (x > 9).sum())",
            "35000.0 4900000000.0 36 69991",
        ),
        (
            "print(np.array([2**31 - 2]) + 1, np.array([-(2**31) + 1]) - 1)",
            "[2147483647] [-2147483648]",
        ),
        ("print(np.arange(0).sum(), np.arange(0) * 2, np.ones((2, 2), int).sum(1))", "0 [] [2 2]"),
        ("y = x[:3]; y += 1; y[0] *= 5; print(x[:4])", "[5 2 3 3]"),
        ("y = np.array([40_000]); print(np.multiply(y, y, y))", "[1600000000]"),
        ("with np.errstate(over='ignore'): print(x.sum())", "-1844932296"),
        (
            "print(np.random.default_rng(0).integers(9, size=2).sum() < 20, 70_000**3)",
            "True 343000000000000",
        ),
        ("np.add.at(x, [0, 0, 1], 5); print(x[:3], x[3] ** 2, 2 ** x[3])", "[10  6  2] 9 8"),
        ("print(np.array([-2**31 - 0.5, 2**31 - 0.5]).astype(int))", "[-2147483648  2147483647]"),
        ("print(np.array([2**32 - 1], np.uint32) * 3)", "[4294967293]"),
        ("print(np.einsum('i->', x[:4].astype(object)), np.einsum('i->', x[:4]))", "6 6"),
        ("print(np.einsum('i->', [1.5, 2], dtype=int, casting='unsafe'))", "3"),
        ("y = np.array([2**32 - 1], np.uint32); y *= 3; y += 5; print(y)", "[2]"),
        (
            "print(np.datetime64('2024-01-01').astype(int), np.uint32([2**31, 1]).sum())",
            "19723 2147483649",
        ),
        ("from numpy import *; print(arange(3))", "[0 1 2]"),
        ("m = np.ma.masked_less([1.0, 5], 2); repr(m); print(m.astype(int))", "[-- 5]"),
        ("a = x[:4].reshape(2, 2); print((a @ a).ravel(), np.einsum('ii', a))", "[ 2  3  6 11] 3"),
        ("with np.errstate(over='ignore'): print(x @ x, (x * x)[-1])", "-541041816 605032704"),
    ],
)
def test_what_fits_is_left_as_it_is(run, code, printed):
    assert run(START + code) == printed


@pytest.mark.parametrize(
    "function",
    [
        "def f(n): return f(n + 1)",
        "@functools.cache\ndef f(n): return f(n + 1)",
        "def f(n): return sum(f(n + 1) for _ in [0])",
        "def f(n): return sorted([n], key=f)",
        "class f:\n    def __init__(self, n): self.next = f(n=n + 1)",
    ],
)
def test_endless_recursion_can_be_caught(run, function):
    code = f"import functools\n{function}\ntry: f(0)\nexcept RecursionError: print('caught')"
    assert run(code) == "caught"


@pytest.mark.parametrize(
    "code",
    [
        "x * 10**10",
        "x[0] = np.float64(3e9)",
        "np.random.randint(2**32)",
        "np.loadtxt(['8000000000'], int)",
    ],
)
def test_an_overflow_that_numpy_refuses_gets_the_fix_too(run, code):
    assert "dtype=np.int64" in run(START + code)


def test_another_package_may_try_a_cast_but_not_hand_back_a_wrong_number(run):
    package = """
import numpy as np
def fits(x): return bool((x.astype(int) == x).all())
def astype(x): return x.astype(int)
def square(x):
    with np.errstate(all="ignore"): return x * x
"""
    run(f"import site; open(site.getsitepackages()[0] + '/other.py', 'w').write({package!r})")
    start = START + "import importlib; importlib.invalidate_caches(); import other\n"
    assert run(start + "other.fits(x * 1e6)") == "False"
    for call in ("other.astype(x * 1e6)", "other.square(x)"):
        assert "OverflowError" in run(start + call)


def test_plain_recursion_goes_as_deep_as_usual(run):
    assert run("def f(n): return n and 1 + f(n - 1)\nf(900)") == "900"


def test_the_limit_on_recursion_does_not_hold_back_the_compiler(run):
    ladder = "x = 0\nif x: pass\n" + "elif x: pass\n" * 120 + "else: print('last')"
    as_module = f"import sys; open('/tmp/ladder.py', 'w').write({ladder!r})\n"
    assert run(ladder) == run(as_module + "sys.path.append('/tmp'); import ladder") == "last"


def test_recursion_that_python_cannot_see_is_still_named(tiny):
    deep = cell("x = []\nfor _ in range(3000): x = [x]\nlen(repr(x))")
    mistakes = tiny.mistakes(deep + cell("print(1)") + cell("1 / 0"))
    assert [each.partition("failed with ")[2][:14] for each in mistakes] == [
        "RecursionError",
        "ZeroDivisionEr",
    ]


def test_a_solution_that_fails_only_in_the_page_fails_the_build(tiny):
    solution = "import numpy as np\ndef total(n): return np.arange(n + 1).sum()"
    [mistake] = tiny.mistakes(code_exercise("e", "assert total(70_000) == 2450035000", solution))
    assert "this solution fails a test" in mistake and "dtype=np.int64" in mistake


def test_code_with_no_seed_gives_the_same_bytes_whatever_else_the_book_has(tiny):
    code = (
        "import random, numpy\nrandom.random(), numpy.random.default_rng().random(), set('abcdef')"
    )
    alone = tiny.make(cell(code)).chapters[0].body
    shutil.rmtree(tiny.made.build.cache.folder)
    assert tiny.make({"chapters/00-early.md": cell(code)}).chapters[1].body == alone


def test_editing_the_prose_starts_no_python_and_editing_the_data_does(tiny, monkeypatch):
    started = []
    monkeypatch.setattr(
        session, "ReaderPython", lambda *given: started.append(1) or ReaderPython(*given)
    )
    cells = cell("a = 1") + cell("a + int(open('data/n.txt').read())") + cell("a * 7")
    tiny.make({FIRST: cells, "data/n.txt": "1"})
    assert outputs(tiny.make({FIRST: f"Words.\n\n{cells}"}).chapters[0]) == ["", "2", "7"]
    assert (len(started), tiny.made.build.code.published) == (1, {"data/n.txt"})
    assert outputs(tiny.make({"data/n.txt": "5"}).chapters[0]) == ["", "6", "7"]


def test_a_file_that_compiled_code_opens_is_published_and_watched(tiny):
    def store(number):
        with contextlib.closing(sqlite3.connect(tiny.root / "data/n.db")) as database:
            database.execute(f"pragma user_version = {number}")

    query = "sqlite3.connect('data/' + 'n.db').execute('pragma user_version').fetchone()"
    write_files(tiny.root, {FIRST: cell(f"import sqlite3\n{query}"), "data/other.txt": ""})
    for number in (1, 2):
        store(number)
        assert outputs(tiny.make().chapters[0]) == [f"({number},)"]
        assert tiny.made.build.code.published == {"data/n.db"}


def test_a_missing_package_is_one_mistake_with_its_command(tiny):
    [mistake] = tiny.mistakes(cell("from sklearn.linear_model import Lasso") + cell("Lasso()"))
    assert "run `shrinkage add scikit-learn`" in mistake
