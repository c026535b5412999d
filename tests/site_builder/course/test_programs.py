"""Students' programs, as `mark` tries them."""

import pytest
from support.wheels import wheel

from site_builder.book.reader.python import ReaderPython
from site_builder.chapters.exercises.asked import Program
from site_builder.course.homework import programs
from site_builder.course.homework.programs import outcomes_of, trial_of

pytestmark = pytest.mark.slow

SLOW_TO_IMPORT = "import time\nend = time.time() + 1.5\nwhile time.time() < end: pass\nN = 1"
DOUBLE = "def f(x): return 2 * x\n"


def tried(build, code, tests, seconds=10):
    """Which tests pass, or why none was reached."""
    trial = trial_of(build, code, Program("", "", tests, ""), [], seconds)
    outcome = outcomes_of(build, [trial])[trial]
    return outcome.error or [not failure for failure in outcome.failures]


def test_the_time_limit_counts_the_program_and_not_its_imports(tiny):
    build = tiny.make(wheel("heavy", {"heavy.py": SLOW_TO_IMPORT})).build
    assert tried(build, "from heavy import N", "assert N == 1", seconds=1) == [True]
    assert tried(build, "import heavy\nwhile True: pass", "assert 1", 1) == "it ran for over 1 s"


def test_each_test_earns_its_share(tiny):
    build = tiny.make().build
    tests = "assert f(1) == 2\nz = f(0)\nassert z == 0\nassert f(-1) == -2\nassert f(3) == 6"
    for fault in ("1 / 0", "exit()", "next(n for n in iter(int, 1) if n)"):
        code = f"def f(x): return 2 * x if x else {fault}"
        assert tried(build, code, tests, seconds=0.5) == [True, False, True, True]
    for extra in ("for n in range(99_999): print(n)", "import sys; sys.exit(0)", "quit()"):
        assert tried(build, DOUBLE + extra, tests) == [True] * 4
    deaf = "while True:\n    try:\n        while True: pass\n    except BaseException: pass"
    assert tried(build, deaf, tests, seconds=0.5) == "it ran for over 0.5 s"
    assert tried(build, "def f(:", tests).startswith("it stopped with SyntaxError")


def test_a_program_leaves_nothing_for_the_next_and_gets_no_private_file(tiny, monkeypatch):
    build, starts = tiny.make({"data/marks.csv": "97"}).build, []
    monkeypatch.setattr(
        programs, "ReaderPython", lambda *a, **k: starts.append(1) or ReaderPython(*a, **k)
    )
    tests = (
        "import math, os, sys\nassert math.pi > 3 and abs(-1) == 1 and not os.path.exists('x')\n"
        "assert not os.path.exists('data') and os.getcwd() == '/book' and 'X' not in os.environ"
    )
    in_memory = ["import math; math.pi = 3", "import builtins; builtins.abs = id"]
    in_memory += ["import os; os.environ['X'] = ''", "import sys; sys.modules['math'] = sys"]
    outside = ["open('x', 'w')", "import os; os.chdir('/')", "import js; js.JSON.parse = js.Object"]
    for number, code in enumerate([*in_memory, *outside]):
        assert tried(build, code, tests) != [True, True] or "js" in code
        assert tried(build, f"# {number}", tests) == [True, True]
    assert len(starts) == 1 + len(outside)


def test_an_interrupted_run_takes_up_where_it_stopped(tiny, monkeypatch):
    build, ran, run = tiny.make().build, [], programs._run
    program = Program("", "", "assert n", "")
    trials = [trial_of(build, f"n = {n}", program, [], 10) for n in range(4)]

    def run_until_the_third(build, trial):
        ran.append(trial)
        if len(ran) == 3:
            raise KeyboardInterrupt
        return run(build, trial)

    monkeypatch.setattr(programs, "_run", run_until_the_third)
    monkeypatch.setattr("site_builder.book.workers._cores", lambda: 1)
    with pytest.raises(KeyboardInterrupt):
        outcomes_of(build, trials)
    outcomes = outcomes_of(build, trials)
    assert len(ran) == 5
    assert [any(outcomes[each].failures) for each in trials] == [True, False, False, False]
