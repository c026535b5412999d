"""What the build makes of exercises and runnable cells, and what it refuses."""

import json
import re
import textwrap

import pytest
from support.tiny import FIRST, LINE_SIM, examples_in, outline


def exercise(body, name="one"):
    """The body starts on line 4."""
    return f"!!! exercise {name}\n{textwrap.indent(body, '    ')}\n"


def code(starter="x = 0", tests="assert x == 1", solution="x = 1", wrong=""):
    parts = {"starter": starter, "tests": tests, "solution": solution, "wrong": wrong}
    return exercise("\n".join(["Q", *(f"```python {k}\n{v}\n```" for k, v in parts.items() if v)]))


def test_the_examples_in_the_guide_build_with_numbers_and_solutions(tiny):
    text = "\n".join(["# A", *examples_in("exercises.md"), r"See \ref{ex:steeper}."])
    [chapter] = tiny.make({FIRST: text, "sims/line.py": LINE_SIM}).chapters
    kinds = re.findall(r'data-kind="(\w+)"', chapter.body)
    assert kinds == ["numeric", "choice", "predict", "code", "open", "parts"]
    assert [each.number for each in chapter.exercises] == [f"1.{n}" for n in range(1, 7)]
    assert outline(chapter.exercises[0].solution) == (
        "<p>The answer is 60.</p><p>⟦120 / 2 = 60⟧ km/h.</p>"
    )
    assert 'href="#ex:steeper">1.3</a>' in chapter.body
    assert "The mean is 3\n</pre>" in chapter.body


def test_fresh_numbers_are_distinct_right_and_diagnosable(tiny):
    given = "Given: a = pick(range(3, 8), )\n    b = pick(2, 3, 4); require(a != 6)"
    body = f"{given}\n\n$$\\py{{a}} - \\py{{b}} \\label{{q}}$$\nAnswer: a - b\nWrong: b - a -> No."
    html = tiny.body(exercise(body))
    sets = [
        outline(each) for each in json.loads(tiny.page(re.search('data-sets="(.*?)"', html)[1]))
    ]
    pairs = [tuple(map(int, re.search(r"⟦(\d) - (\d)", each).groups())) for each in sets]
    assert sorted(pairs) == [(a, b) for a in (3, 4, 5, 7) for b in (2, 3, 4) if a != b]
    for (a, b), each in zip(pairs, sets, strict=True):
        assert re.findall(r'data-value="(.*?)"', each) == [str(a - b), str(b - a)]
        assert "(1.1)" in each


@pytest.mark.parametrize(
    ("answer", "tolerance"),
    [("200", 0), ("200.0", 2), ("200 within 0.5", 0.5), ("-200 within 5%", 10)],
)
def test_tolerances(tiny, answer, tolerance):
    html = tiny.body(exercise(f"Q\nAnswer: {answer}"))
    assert float(re.search('data-tolerance="(.*?)"', html)[1]) == pytest.approx(tolerance)


@pytest.mark.parametrize(
    ("source", "start"),
    [
        (exercise("Q\nAnswer: 1", name=""), "3: an exercise needs a name"),
        (exercise("Q\nAnswer: 1") * 2, "6: the label 'ex:one' is already used at 01-first.md:3"),
        (exercise("Q"), "3: this exercise has no answer"),
        (exercise("Q\n- [x] a\n\nAnswer: 1"), "3: this exercise is of two kinds"),
        (exercise("Q\n- [ ] a\n- [ ] b"), "5: no option is marked right; tick one with [x]"),
        (exercise("Q\nAnswer: 'a'"), "5: the value ''a'' failed with ValueError: it must be a"),
        (exercise("Q\nAnswer: 1.0\nWrong: 1.001 -> a"), "6: this wrong answer is too close"),
        (exercise("Q\nAnswer: 1\nWrong: 2"), "6: this 'Wrong:' has no feedback"),
        (exercise("Q\nGiven: a = pick(1, 0)\nAnswer: 1 / a"), "6: the value '1 / a' failed"),
        (exercise("Q\nGiven: a = pick(1, 2); require(a > 1)\nAnswer: a"), "5: the first value of"),
        (exercise("Q\nAnswer: 2^3"), "5: in Python ^ is not a power; write **"),
        (exercise("Q\nAnswer: 1\n\nSolutoin: a"), "7: unknown part 'Solutoin:'; did you mean"),
        (exercise("Q\n- [x] a\n- b"), "6: this option has no box"),
        (exercise("Given: a = 1\nQ\nAnswer: a"), "3: this exercise asks nothing; end 'Given:'"),
        (exercise("Q\nReveal: nothing"), "5: this 'Reveal:' shows no sim"),
        (code(tests=""), "3: this exercise has no tests; add a ```python tests block"),
        (code(starter="x = 1"), "5: this starter already passes; add a test that it fails"),
        (
            code(solution="x = 2"),
            "11: this solution fails a test: x == 1 does not hold, where x is 2",
        ),
        (code(wrong="x = 1.0"), "14: this wrong program passes; add a test that it fails"),
        (code(wrong="x = ("), "15: this wrong program must reach the tests, but failed with Syn"),
        (code(tests="x == 1"), "8: these tests check nothing"),
        (code(tests="assert x =="), "9: these tests failed with SyntaxError"),
        ("```python run\n\n1 / 0\n```", "5: this cell failed with ZeroDivisionError"),
        ("```python run\nimport scipy\n```", "4: Python in the browser has no module 'scipy'"),
        ("```python notebook\n\nif\n```", "5: this notebook cell is not Python"),
    ],
)
def test_mistakes(tiny, source, start):
    [message] = tiny.mistakes(source)
    assert message.startswith(f"01-first.md:{start}")


def test_wrong_programs_are_tried_but_never_shown(tiny):
    assert "4321" not in tiny.body(code(wrong="x = 4321"))
