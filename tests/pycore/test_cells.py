"""The runner for readers' code."""

from pycore.browser.asserts import close
from pycore.browser.cells import MOST_CHARACTERS, run_cell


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
    assert "ended early" in run_cell("raise SystemExit", "assert False")["error"]


def test_close_compares_shapes_as_well_as_numbers():
    assert close([[0.1 + 0.2], [0]], ([0.3], [1e-9]))
    assert not any([close([1], [1, 1]), close(None, 0), close([1], 1), close(1, 1.001)])
