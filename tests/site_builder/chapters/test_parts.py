"""Exercises in parts, their points, and a sheet's due date."""

import re
import textwrap

import pytest

from site_builder.book.due import due_in_words, read_due


def exercise(body):
    return f"!!! exercise e\n{textwrap.indent(body, '    ')}\n"


def parts_of(tiny, body):
    [made] = tiny.make(exercise(body)).chapters[0].exercises
    return made.sets


@pytest.mark.parametrize("indent", ["", "    "])
def test_parts_of_any_kind_share_their_numbers(tiny, indent):
    rests = ["Answer: 2 * n", "- [x] \\py{n}\n- [ ] None\nPoints: 0.5", "Solution: So."]
    a, b, c = (textwrap.indent(rest, indent) for rest in rests)
    body = f"Given: n = pick(3, 4)\n\nTake \\py{{n}}.\n\n(a) Twice?\n{a}\n(b) Which?\n\n{b}\n\n"
    first, second = parts_of(tiny, f"{body}(c) Why?\n{c}")
    assert [(each["letter"], each["kind"], each["points"]) for each in first] == [
        ("a", "numeric", 1),
        ("b", "choice", 0.5),
        ("c", "open", 1),
    ]
    assert (second[0]["answer"][0], second[1]["options"][0][0]) == (8, "4")
    assert re.findall('exercise-points">(.*?)<', tiny.made.chapters[0].body) == [
        *("2.5 points", "1 point", "0.5 points", "1 point")
    ]


@pytest.mark.slow
def test_code_may_use_the_numbers_too(tiny):
    fences = {
        "starter": "def f(): ...",
        "tests": r"assert f() == \py{n}",
        "solution": r"f = lambda: \py{n}",
    }
    code = "".join(f"```python {role}\n{text}\n```\n" for role, text in fences.items())
    sets = parts_of(tiny, f"Given: n = pick(3, 4)\n\nReturn \\py{{n}}.\n\n{code}")
    assert [part["program"]["tests"] for [part] in sets] == ["assert f() == 3", "assert f() == 4"]


@pytest.mark.parametrize(
    "body",
    [
        "Show:\n\n(a) one;\n(b) two.\n\nSolution:\n(a) So.\n(b) So.",
        "(a) One, and (b) two.\n\nSolution: (a) So.\n(b) So.",
        "Show both.\n\nSolution: In turn.\n(a) So.\nHint: Think.\n(b) So.",
    ],
)
def test_letters_with_one_solution_for_all_make_no_parts(tiny, body):
    [[part]] = parts_of(tiny, body)
    assert "So." not in part["question"]


@pytest.mark.parametrize(
    ("body", "points"),
    [
        (
            "Points: 5\n\n(a) A?\nPoints: 1\nAnswer: 1\n(b) B?\nAnswer: 1\n(c) C?\nAnswer: 1",
            [1, 2, 2],
        ),
        ("Given: n = 1\nPoints: 3 points\nQ?\n\nAnswer: n", [3]),
        ("Q?\n\nRubric:\n- 2: This.\n- (1.5) That.", [3.5]),
        ("Q?\n\nPoints: 3\nRubric:\n- 3: All.\n- 1: Some.\n- 0: None.", [3]),
    ],
)
def test_points(tiny, body, points):
    assert [part["points"] for part in parts_of(tiny, body)[0]] == points


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("Q?\n\nPoints: four\nAnswer: 1", "'four' is no number of points"),
        ("Q?\n\nMarks: 4\nAnswer: 1", "did you mean 'Points:'"),
        ("Q?\n\nPoints: 4\nRubric:\n- 2: A.\n- 1: B.", "this rubric has 3 points"),
        ("Q?\n\nRubric:\n- 2: A.\n- B.", "has no points"),
        (
            "Points: 3\n\n(a) A?\nPoints: 1\nAnswer: 1\n(b) B?\nPoints: 1\nAnswer: 1",
            "parts state 2",
        ),
        ("(a) A?\nAnswer: 1\n(b) B?", "part (b) has no answer"),
        ("(a) A?\nGiven: n = 1\nAnswer: n\n(b) B?\nAnswer: 2", "move this 'Given:' above (a)"),
    ],
)
def test_mistakes(tiny, body, cause):
    [mistake] = tiny.mistakes(exercise(body))
    assert cause in mistake


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("2027-02-03 17:00", "Wednesday 3 February 2027, 17:00"),
        ("3 feb 2027", "Wednesday 3 February 2027, 23:59"),
        ("February 3rd, 2027 at 5pm UTC", "Wednesday 3 February 2027, 17:00 (UTC)"),
        ("14.02.2027 9:30 Europe/Berlin", "Sunday 14 February 2027, 09:30 (Berlin time)"),
        ("2027-02-03T17:00-05:00", "Wednesday 3 February 2027, 17:00 (UTC-0500)"),
        *(
            (each, None)
            for each in ("03/02/2027", "Friday", "3 February", "2027-02-03 17:00 IST", "")
        ),
    ],
)
def test_a_due_date_is_certain_or_refused(typed, shown):
    due = read_due(typed)
    assert (due and due_in_words(due)) == shown
