"""Work is marked against what its student was shown."""

import itertools
import json
import shutil
from pathlib import Path

import pytest
from support.books import write_files
from support.marking import hand_in, mark, shown_to

from site_builder.build import make_site

pytestmark = pytest.mark.slow

FAILING = Path(__file__).parent / "failing_books"
SETTINGS = {"book.toml": 'title = "T"\nid = "t"\nwithhold = ["hw"]'}
TRAIN = """# HW

```python build
km = 150
```

The trip takes 2 hours.

!!! exercise a
    A train covers \\py{km} km. What is its speed?

    Answer: km / 2

!!! exercise b
    How far is it there and back?

    Answer: 2 * km

!!! exercise c
    Which is even?

    - [ ] One
    - [x] Two
    - [ ] Three

!!! exercise d
    What is 1 + 1?

    Answer: 2
"""
RIGHT, WRONG = {"a": 75, "b": 300, "c": "1", "d": 2}, {"a": 1, "b": 1, "c": "0", "d": 1}


def sheet(tiny, text):
    return tiny.build(SETTINGS | {"chapters/hw.md": text})


def marks_after(tiny, old, new, *, has_keys=True):
    """Of a student who is right throughout, and of one who is wrong."""
    built = sheet(tiny, TRAIN)
    files = {"1.json": hand_in(built, "s1", RIGHT), "2.json": hand_in(built, "s2", WRONG)}
    assert old in TRAIN
    write_files(tiny.root, {"chapters/hw.md": TRAIN.replace(old, new)})
    if not has_keys:
        shutil.rmtree(tiny.root / "homework-keys")
    rows = mark(tiny, files)
    return ["".join(row[name] or "?" for name in "abcd") for row in rows]


@pytest.mark.parametrize(
    ("old", "new", "with_keys", "without"),
    [
        ("km = 150", "km = 120", ["1111", "??00"], ["??11", "??00"]),
        ("- [ ] One\n    - [x] Two", "- [x] Two\n    - [ ] One", ["1111", "0000"], None),
        ("Which is even?", "Which is prime and even?", ["1111", "00?0"], ["11?1", "00?0"]),
        ("takes 2 hours.", "takes 2 hours, on the 14th.", ["1111", "0000"], ["1111", "??0?"]),
        ("The trip", "The journey", ["1111", "0000"], None),
        ("Answer: 2\n", "Answer: 1\n", ["1110", "0001"], None),  # the key was wrong
        (
            "What is 1 + 1?\n\n    Answer: 2",
            "Add 1 and 1.\n\n    Answer: 1",
            ["111?", "000?"],
            None,
        ),
        ("1 + 1?\n\n    Answer: 2", "1 + 2?\n\n    Answer: 3", ["111?", "000?"], None),
        (
            "even?\n\n    - [ ] One\n    - [x] Two",
            "the least?\n\n    - [x] One\n    - [ ] Two",
            ["11?1", "00?0"],
            None,
        ),
        (
            "!!! exercise a",
            "!!! exercise new\n    ?\n\n    Answer: 0\n\n!!! exercise a",
            ["1111", "0000"],
            None,
        ),
    ],
)
@pytest.mark.parametrize("has_keys", [True, False])
def test_an_edit_never_costs_a_right_answer_its_points(
    tiny, old, new, with_keys, without, has_keys
):
    expected = with_keys if has_keys else without or with_keys
    assert marks_after(tiny, old, new, has_keys=has_keys) == expected


def test_a_question_that_is_added_later_is_left_and_a_renamed_one_is_found(tiny):
    files = {"1.json": hand_in(sheet(tiny, TRAIN), "s1", RIGHT)}
    added = "\n!!! exercise e\n    More?\n\n    Answer: 3\n"
    sheet(tiny, TRAIN.replace("exercise d", "exercise sum") + added)
    [row] = mark(tiny, files)
    assert (row["sum"], row["e"], row["to mark"]) == ("1", "", "e")
    assert "was not on the sheet" in row["notes"]


def test_a_new_first_part_takes_no_answer_from_the_others(tiny):
    def parts(*numbers):
        asked = (
            f"    ({x}) Twice {n}?\n        Answer: {2 * n}\n\n"
            for x, n in zip("abc", numbers, strict=False)
        )
        return sheet(tiny, "# HW\n\n!!! exercise q\n" + "".join(asked))

    files = {"1.json": hand_in(parts(2, 3), "s1", {"q/a": 4, "q/b": 6})}
    parts(1, 2, 3)
    [row] = mark(tiny, files)
    assert [row[f"q/{letter}"] for letter in "abc"] == ["", "1", "1"]


@pytest.mark.parametrize(
    ("question", "answer", "typed", "points"),
    [
        ("1500 g in kg?", 1.5, "1,500", ""),
        ("Three halves?", 1.5, "1,500", "1"),
        ("7 factorial?", 5040, "5,040", "1"),
        ("7 factorial?", 5040, "5.040", ""),
        ("To three decimal places?", 0.00542, "0.005", ""),
        ("To three decimal places?", 0.00542, "0.006", "0"),
        ("How likely?", 0.00542, "0.005", ""),
        ("How likely?", 0.00542, "0", "0"),
    ],
)
def test_a_number_that_may_be_right_or_wrong_is_left(tiny, question, answer, typed, points):
    built = sheet(tiny, f"# HW\n\n!!! exercise a\n    {question}\n\n    Answer: {answer}\n")
    assert mark(tiny, {"1.json": hand_in(built, "s1", {"a": typed})})[0]["a"] == points


def test_only_borrowed_numbers_are_flagged_after_more_sets_are_added(tiny, capsys):
    text = "# HW\n\n!!! exercise a\n    Given: n = pick(range(1, {}))\n\n"
    text += "    \\py{{n}}?\n\n    Answer: n\n"
    built = sheet(tiny, text.format(20))
    files = {f"{n}.json": hand_in(built, f"s{n}", {"a": lambda n: n}) for n in range(5)}
    files["0.json"] = files["0.json"].replace(b'"s0"', b'"s8"')
    sheet(tiny, text.format(24))
    mark(tiny, {name: data.replace(b'"of": 19', b'"of": 23') for name, data in files.items()})
    assert "not their id's (1): s8." in capsys.readouterr().out


def test_marks_by_eye_that_match_no_one_are_counted(tiny, capsys):
    marks = {"someone a 0123456789": {"points": 1, "worth": 1, "at": 1}}
    saved = json.dumps({"format": "shrinkage-marks-by-eye", "version": 1, "marks": marks})
    (tiny.root.parent / "marks-by-eye.json").write_text(saved)
    mark(tiny, {"1.json": hand_in(sheet(tiny, TRAIN), "s1", RIGHT)})
    assert "1 mark by eye matched no hand-in" in capsys.readouterr().out


def test_a_right_function_needs_no_import_of_the_starters_and_survives_a_failing_call(tiny):
    fences = {
        "starter": "import math\n    def root(x): ...",
        "tests": "assert math.isclose(root(4), 2)",
        "solution": "import math\n    def root(x): return math.sqrt(x)",
    }
    code = "".join(f"    ```python {role}\n    {text}\n    ```\n" for role, text in fences.items())
    built = sheet(tiny, f"# HW\n\n!!! exercise a\n    Roots.\n\n{code}")
    right = "from math import sqrt\ndef root(x): return sqrt(x)\n"
    programs = [right, right + "root(-1)", "1 / 0\n" + right]
    files = {f"{n}.json": hand_in(built, f"s{n}", {"a": one}) for n, one in enumerate(programs)}
    rows = mark(tiny, files)
    assert [row["a"] for row in rows] == ["1", "", "0"]
    assert "passes 1 of 1" in rows[1]["notes"]


def test_a_solution_changes_no_later_question(tiny):
    built = sheet(tiny, (FAILING / "shared-state/chapters/hw.md").read_text())
    answers = {"a": 20, "b": 30, "c": 5, "d": lambda first, *_: first}
    answers |= dict.fromkeys("eg", lambda number, *_: 2 * number)
    students = [f"s{number}" for number in range(6)]
    rows = mark(tiny, {f"{one}.json": hand_in(built, one, answers) for one in students})
    assert {row["total"] for row in rows} == {"6"}
    assert "[5, 1, 9]" in {name: html for name, _, html in shown_to(built, "s1")}["d"]
    for name in "eg":  # each student draws from the generator afresh
        assert (
            len({e["asked"] for s in students for n, e, _ in shown_to(built, s) if n == name}) > 3
        )


def test_another_machine_makes_the_same_key_and_the_answers_have_the_same_numbers(tiny, tmp_path):
    sheet(tiny, (FAILING / "shared-state/chapters/hw.md").read_text())

    def fingerprints(out, **options):
        [_, built] = make_site(tiny.root, tmp_path / out, preview=True, **options).with_answers
        parts = (part for each in built.exercises for parts in each.sets for part in parts)
        return [(built.fill(part["fingerprint"]), part["answer"]) for part in parts]

    assert fingerprints("site") == fingerprints("elsewhere") == fingerprints("own", answers=True)


@pytest.mark.parametrize(
    ("book", "marks", "note"),
    [
        ("shared-state", ["1", "1", "1", "1", "", "", "1"], "e: may have been shown"),
        ("edited-numbers", ["", "1"], "a: may have been shown"),
    ],
)
def test_hand_ins_of_version_1_get_no_wrong_zero(tiny, book, marks, note):
    shutil.copytree(FAILING / book, tiny.root, dirs_exist_ok=True)
    [row] = mark(tiny, {"1.json": (FAILING / book / "hand-in.json").read_bytes()})
    assert [row[name] for name in "abcdefg"[: len(marks)]] == marks
    assert note in row["notes"]


def test_a_wrong_answer_of_version_1_to_a_fixed_question_scores_0(tiny):
    shutil.copytree(FAILING / "edited-numbers", tiny.root, dirs_exist_ok=True)
    old = json.loads((FAILING / "edited-numbers/hand-in.json").read_bytes())
    old["exercises"]["b"]["answer"] = "3"
    assert mark(tiny, {"1.json": json.dumps(old)})[0]["b"] == "0"


@pytest.mark.parametrize(
    ("typed", "points"),
    [
        *((each, "1") for each in ("x = 75", "75.", "v ≈ 75.0.", "150/2 = 75", " 75,0 ", "β_1=75")),
        *((each, "") for each in ("75 km/h", "x = 75 or x = 3", "seventy-five", "7" * 300)),
        ("x = 7.5", "0"),
    ],
)
def test_a_number_is_read_as_people_type_it_or_else_left(tiny, typed, points):
    [row] = mark(tiny, {"1.json": hand_in(sheet(tiny, TRAIN), "s1", {"a": typed})})
    assert row["a"] == points
    assert ("cannot be read as a number" in row["notes"]) == (not points)


def test_work_is_still_marked_after_the_answers_are_released(tiny):
    text = "# HW\n\n!!! exercise a\n    Given: n = pick(range(100, 900))\n\n    Twice \\py{n}?\n\n"
    built = sheet(tiny, text + "    Answer: 2 * n\n")
    files = {f"{n}.json": hand_in(built, f"s{n}", {"a": lambda n: 2 * n}) for n in range(20)}
    write_files(tiny.root, {"book.toml": 'title = "T"\nid = "t"'})
    shutil.rmtree(tiny.root / "homework-keys")
    assert {row["a"] for row in mark(tiny, files)} == {"1"}


def test_neighbours_seldom_share_their_numbers(tiny):
    text = "# HW\n\n!!! exercise a\n    Given: n = pick(range(100, 900))\n\n    \\py{n}?\n\n"
    built = sheet(tiny, text + "    Answer: n\n")
    sets = [next(shown_to(built, f"s{24000 + number}"))[1]["set"] for number in range(400)]
    assert len(set(sets)) == 40
    assert sum(first == second for first, second in itertools.pairwise(sets)) <= 20
    assert next(shown_to(built, " S24007@example.org"))[1]["set"] == sets[7]
