"""One student's program, as `mark` tries it."""

import pytest
from support.wheels import wheel

from site_builder.chapters.exercises.asked import Asked
from site_builder.course.sandbox import fault_of

pytestmark = pytest.mark.slow

SLOW_TO_IMPORT = "import time\nend = time.time() + 1.5\nwhile time.time() < end: pass\nN = 1"


def test_the_time_limit_counts_the_program_and_not_its_imports(tiny):
    code = tiny.make(wheel("heavy", {"heavy.py": SLOW_TO_IMPORT})).build.code
    asked = Asked(tests="assert N == 1")
    assert fault_of("from heavy import N", asked, code, seconds=1) == ""
    assert (
        fault_of("import heavy\nwhile True: pass", asked, code, seconds=1) == "it ran for over 1 s"
    )


def test_a_program_leaves_nothing_for_the_next_and_gets_no_private_file(tiny):
    code = tiny.make({"data/marks.csv": "97"}).build.code
    asked = Asked(tests="import math, os\nassert math.pi > 3\nassert not os.path.exists('data')")
    assert fault_of("import math; math.pi = 3", asked, code, 10) == "it passes 1 of 2 tests"
    assert fault_of("", asked, code, 10) == ""
