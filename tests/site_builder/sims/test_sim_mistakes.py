import pytest
from support.books import SMALLEST_BOOK, write_files
from support.tiny import FIRST, LINE_SIM, examples_in

from site_builder.build import build_site
from site_builder.core.problems import BuildFailed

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
        ({"panel": "Line([0], [0])"}, 3, "View(panels=...) needs a Panel where it has a Line"),
        ({"panel": "Sentence(a)"}, 3, "Sentence(text=...) needs text where it has 1.0"),
        ({"panel": "Note('a', width='wide')"}, 3, "needs one of 'full', 'two-thirds'"),
        ({"panel": CHART.format("Points(0, 0)")}, 3, "Points(x=...) needs a list where it has 0"),
        ({"panel": CHART.format("Line([0, 1], [0, 'a'])")}, 3, "needs a number or None where"),
        ({"step": "1, landmarks={1: 'a'}"}, 3, "Slider(landmarks=...) needs text where it has 1"),
        ({"step": -1}, 3, "needs a step above 0"),
        ({"extra": "import scipy"}, 2, "scipy"),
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


def test_the_sims_in_the_guide_have_no_mistakes(tiny):
    wave, bank, die = examples_in("sims.md", "python")
    sims = tiny.make({"sims/wave.py": wave, "sims/bank.py": bank, "sims/die.py": die}).sims
    assert "of the swing is left" in sims["wave"].drawn["description"]
    assert "Pounds against Years" in sims["bank"].drawn["panels"]
    assert "of 100 rolls are sixes" in sims["die"].drawn["description"]


USES_THE_SIM = "# A\n```python build\ntop = sim('line', slope=2).facts['top']\n```\n\\py{top}"


@pytest.mark.parametrize("typo", ["Veiw([chart]", "View([chart],,", "View([chart], fact=1"])
def test_a_typo_in_a_sim_is_reported_there_alone_and_can_be_mended(tiny, typo):
    files = {FIRST: USES_THE_SIM, "sims/line.py": LINE_SIM.replace("View([chart]", typo)}
    (mistake,) = tiny.mistakes(files)
    assert mistake.startswith("line.py:7: this sim failed")
    assert "?" not in tiny.body({"sims/line.py": LINE_SIM})


def test_a_typo_that_only_a_chapter_reaches_is_reported_at_the_sim_first(tiny):
    source = LINE_SIM.replace('"top": slope', '"top": slop if b == 7 else 0')
    source = source.replace("step=1)", "step=1), Slider('b', 'B', 0, 9, 0, step=1)")
    source = source.replace("view(slope)", "view(slope, b)")
    text = USES_THE_SIM.replace("slope=2", "b=7") + "\n\n$\\nonsense$"
    first, second = tiny.mistakes({FIRST: text, "sims/line.py": source})
    assert first.startswith("line.py:7: this sim failed with NameError")
    assert "01-first.md:3" in first and "bad formula" in second


def test_a_typo_in_a_module_is_placed(tiny):
    files = {"sims/line.py": "import lib.broken\n" + LINE_SIM, "lib/broken.py": "\n1 +"}
    assert "(at lib/broken.py:2)" in tiny.mistakes(files | {FIRST: USES_THE_SIM})[0]
