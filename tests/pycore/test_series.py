"""Cells that share names give what one script of them would, whatever was run before."""

import pytest

from pycore.browser.series import Series


def cells(*codes):
    return list(codes)


@pytest.mark.parametrize(
    ("first", "second", "printed"),
    [
        ("x = 1", "x += 1; x", "2"),
        ("x = [1]", "x.append(2); x", "[1, 2]"),
        ("import numpy; x = numpy.ones(2)", "x *= 3; x.tolist()", "[3.0, 3.0]"),
        ("x = (n for n in range(9))", "next(x)", "0"),
        ("import random; random.seed(1)", "random.randrange(100)", "17"),
        ("import numpy as np; np.random.seed(1)", "np.random.randint(100)", "37"),
        ("import numpy as np; g = np.random.default_rng(1)", "int(g.integers(100))", "47"),
        ("class A: n = 0", "A.n += 1; A.n", "1"),
        ("def f(seen=[]): seen.append(1); return seen", "f()", "[1]"),
        ("def f(): return y", "y = 5; f()", "5"),
        ("x = 1", "print('y' in globals()); y = 1", "False"),
    ],
)
def test_running_a_cell_again_gives_the_same(capsys, first, second, printed):
    series = Series()
    for _ in range(3):
        assert series.run(cells(first, second))["error"] == ""
        assert capsys.readouterr().out == f"{printed}\n"


def test_only_the_cells_that_must_run_again_do(capsys):
    series = Series()
    above = ["import math, numpy; f = lambda: x; x = numpy.ones(9)", "y = [math.pi]"]
    assert series.first_due(cells(*above, "y")) == 0
    series.run(cells(*above, "z = f() + y[0]"))
    assert series.first_due(cells(*above, "y")) == 2
    assert series.first_due(cells(above[0], "y = 2", "y")) == 1
    series.run(cells(*above, "y.clear()"))
    assert series.first_due(cells(*above, "y")) == 1


def test_a_traceback_says_which_cell_a_line_is_in():
    outcome = Series().run(cells("def f():\n    return 1 / 0", "\n\nf()"))
    assert outcome["line"] == 3
    assert "Line 3" in outcome["error"]
    assert "Cell 1, line 2, in f\n    return 1 / 0" in outcome["error"]


def test_a_setting_reaches_the_cells_below_and_no_other(capsys):
    series, show = Series(), "import numpy as np; print(np.array([1 / 3]))"
    series.run(cells(show, "np.set_printoptions(precision=2)", show))
    series.run(cells(show))
    assert capsys.readouterr().out == "[0.33]\n[0.33333333]\n"


def test_what_a_cell_leaves_has_a_new_digest_only_if_its_values_are_new():
    def digests(code):
        return {Series().run(cells(code))["leaves"] for _ in range(2)}

    assert len(digests("import math\nclass A: pass\nf = lambda: 1\nx = A(), (n for n in 'a')")) == 1
    assert len(digests("import random\ng = (n for n in 'a')\nx = random.random()")) == 2
