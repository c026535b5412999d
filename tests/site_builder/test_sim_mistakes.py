import pytest
from support.books import SMALLEST_BOOK, write_files

from site_builder.build import build_site
from site_builder.problems import BuildFailed

SIM = """\
from pycore.sim import *
{extra}
@sim("S", caption="A sim.", controls=[Slider("a", "A", 0, 2, 1, step={step})])
def view(a):
    return View([{panel}])
"""
CHART = 'Chart(Axis("x", 0, 1), Axis("y", 0, 1), [{}])'


@pytest.mark.parametrize(
    ("parts", "line", "message"),
    [
        ({"panel": "Sentence(str(1 / a))"}, 5, "failed at a=0.0 with ZeroDivisionError"),
        ({"panel": CHART.format("Line([0], [1e400])")}, 3, "a view cannot show inf"),
        ({"panel": CHART.format("Rule(x=0, drags='b')")}, 3, "there is no control 'b'"),
        ({"panel": r"Equation(r'\nope')"}, 3, "an equation cannot be typeset"),
        ({"extra": "import numpy"}, 2, "numpy"),
        ({"extra": "def broken(:"}, 2, "SyntaxError"),
        ({"step": 0.0001}, 3, "20001 frames, and the limit is 3000"),
        ({"panel": "Sentence(str(a) * 200_000)"}, 3, "the limit is 1,500,000"),
    ],
)
def test_a_faulty_sim_fails_the_build_at_its_line(tmp_path, parts, line, message):
    source = SIM.format(**{"extra": "", "step": 1, "panel": "Sentence('Hi')"} | parts)
    book = write_files(tmp_path / "book", SMALLEST_BOOK | {"sims/s.py": source})
    with pytest.raises(BuildFailed) as failure:
        build_site(book, tmp_path / "site", quiet=True)
    found = [(p.file.name, p.line) for p in failure.value.problems if message in p.message]
    assert found == [("s.py", line)], str(failure.value)
