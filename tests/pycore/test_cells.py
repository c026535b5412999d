"""The runner for readers' code."""

import pytest

from pycore.browser.asserts import close
from pycore.browser.cells import MOST_CHARACTERS, PLACE, run_cell


def test_the_last_expression_is_printed_and_names_do_not_carry_over(capsys):
    run_cell("x = 2\nprint('a')\nx * 3")
    assert capsys.readouterr().out == "a\n6\n"
    assert run_cell("x")["error"].endswith("NameError: name 'x' is not defined")


def test_an_error_shows_only_the_readers_lines():
    outcome = run_cell("import json\n\njson.loads('{')")
    assert outcome["line"] == 3
    assert outcome["error"].startswith("  Line 3, in <module>\n    json.loads('{')")
    assert "File" not in outcome["error"]


def test_a_flood_ends_even_inside_a_try(capsys):
    outcome = run_cell("while True:\n try: print('a' * 99)\n except Exception: pass")
    assert outcome["error"] == "Stopped after 50,000 characters of output."
    assert len(capsys.readouterr().out) == MOST_CHARACTERS


def test_each_test_is_reported_with_what_it_compared():
    tests = "assert f(1) == 1\nassert close(f(2), 0.5), 'Halve it'\nassert f(0)"
    passed, failed, crashed = run_cell("def f(x): return x // x", tests)["failures"]
    assert passed == ""
    assert failed == "Halve it\nclose(f(2), 0.5) does not hold, where f(2) is 1"
    assert "ZeroDivisionError" in crashed


def test_leaving_early_does_not_pass_the_tests():
    assert run_cell("raise SystemExit", "assert False")["failures"] == ["False does not hold"]
    assert "ended early" in run_cell("raise SystemExit(1)", "assert True")["error"]


def test_close_compares_shapes_as_well_as_numbers():
    assert close([[0.1 + 0.2], [0]], ([0.3], [1e-9]))
    assert not any([close([1], [1, 1]), close(None, 0), close([1], 1), close(1, 1.001)])


@pytest.mark.parametrize(
    "tests",
    [
        "import numpy as np\nnp.testing.assert_allclose(x, 1)\nnp.testing.assert_equal(x, 2)",
        "from numpy.testing import assert_equal\nassert_equal(x, 1)\nassert_equal(x, 2)",
        "from numpy.testing import assert_equal as same\nsame(x, 1)\nsame(x, 2)",
        "assert x\ndef test_x():\n    assert x == 2",
        "def check(n):\n    assert x == n\ncheck(1)\ncheck(2)",
    ],
)
def test_an_assertion_by_a_function_counts_as_a_test(tests):
    passed, failed = run_cell("x = 1", tests)["failures"]
    assert (passed, bool(failed)) == ("", True)


def test_the_tests_keep_the_builtins_that_were_not_asked_for():
    assert run_cell("sum = 7\nx = [sum]", "assert sum(x) == 7")["failures"] == [""]
    assert run_cell("from numpy import *\nx = [0]", "assert all(n for n in x)")["failures"] != [""]
    assert run_cell("sum = 7", "assert sum == 7", own_builtins=["sum"])["failures"] == [""]


def test_a_frame_is_a_table_of_text_where_it_was_shown(capsys):
    frame = "pd.DataFrame({'year': [2019.5] * 99, '<b>': '<script>'})"
    outcome = run_cell(f"import pandas as pd\nprint('a')\ndisplay({frame})\nprint('b')")
    assert capsys.readouterr().out == f"a\n{PLACE}b\n"
    [table] = outcome["shown"]
    rows = [[cell["text"] for cell in row] for row in table["rows"]]
    assert rows[:2] == [["", "year", "<b>"], ["0", "2019.5", "<script>"]]
    assert (len(rows), table["heading_rows"], table["note"]) == (12, 1, "99 rows × 2 columns")


def test_plots_are_shown_in_place_and_their_style_goes_no_further(capsys):
    start = "import matplotlib\nmatplotlib.use('module://pycore.browser.plots')\n"
    start += "from matplotlib import pyplot as plt\n"
    code = "plt.rc('lines', lw=9); plt.title('One'); plt.show(); print('b'); plt.plot([1, 2])"
    first, second = run_cell(start + code)["shown"]
    assert capsys.readouterr().out == f"{PLACE}b\n{PLACE}"
    assert (first["description"], second["media_type"]) == ("One.", "image/svg+xml")
    assert run_cell(f"{start}plt.rcParams['lines.linewidth']")["shown"] == []
    assert capsys.readouterr().out == "1.5\n"


def test_a_result_plots_itself_under_the_cell(monkeypatch):
    shown = []
    monkeypatch.setattr("pycore.models.plots.show", shown.append)
    fitted = "import pycore\ncv = pycore.cross_validate([[x] for x in range(9)], [1, 3, 2] * 3)\n"
    assert not run_cell(fitted + "cv.plot()\ncv.path.plot()")["error"]
    assert [chart.y.label[:11] for chart in shown] == ["Mean square", "Coefficient"]
