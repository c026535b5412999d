"""Quiz files hold what Moodle's and Canvas's importers read."""

import io
import zipfile
from xml.etree import ElementTree

import pytest
from support.books import write_files
from support.course import FILES, MACROS

from site_builder.course.moodle import moodle_file
from site_builder.course.qti import canvas_objection, qti_file
from site_builder.course.questions import quiz_of

QUESTION = r"What is \(\mathbb{R} (7000 + 319) &lt; 10^9\)?"


@pytest.fixture
def quiz(tiny):
    write_files(
        tiny.root, FILES | {"book.toml": 'title = "A/B & C"\nurl = "https://a.org/"' + MACROS}
    )
    return quiz_of(tiny.make(), [])


def test_what_cannot_be_exported_is_named(quiz):
    assert quiz.notes == [
        "Exercise 2.3 (double) was left out: it is marked by running code.",
        "Exercise 2.4 (why) was left out: it has no right answer to check.",
    ]


def test_moodle(quiz):
    root = ElementTree.fromstring(moodle_file(quiz))
    assert root.findtext("question/category/text") == "top/A//B & C/Homework/sum"
    numerical = root.findall("question[@type='numerical']")
    assert sorted(each.findtext("answer/text") for each in numerical) == ["1319", "2319", "7319"]
    text = numerical[0].findtext("questiontext/text")
    assert QUESTION in text
    assert 'href="https://a.org/chapters/homework.html#homework"' in text
    assert f'src="@@PLUGINFILE@@/{numerical[0].find("questiontext/file").get("name")}"' in text
    answers = [
        (each.get("fraction"), float(each.findtext("text")), float(each.findtext("tolerance")))
        for each in numerical[0].iter("answer")
    ]
    assert answers == [("100", 7319, pytest.approx(0.5)), ("0", 6681, pytest.approx(0.5))]
    assert "on a minus" in numerical[0].findtext("answer[2]/feedback/text")
    choice = root.find("question[@type='multichoice']")
    assert choice.findtext("single") == "false"
    assert [each.get("fraction") for each in choice.iter("answer")] == ["50", "-100", "50"]
    assert "Odd7319" in choice.findtext("answer[2]/feedback/text")


def test_qti(quiz):
    package = zipfile.ZipFile(io.BytesIO(qti_file(quiz)))
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    listed = [each.get("href") for each in manifest.findall(".//{*}file")]
    assert sorted(["imsmanifest.xml", *listed]) == package.namelist()
    root = ElementTree.fromstring(package.read(listed[0]))
    assert root.findtext(".//{*}selection_number") == "1"
    first, *_, choice = items = root.findall(".//{*}item")
    kinds = [item.findtext(".//{*}fieldentry") for item in items]
    assert kinds == ["numerical_question"] * 3 + ["multiple_answers_question"]
    assert QUESTION in first.findtext(".//{*}mattext")
    # Canvas would count a second number, a usual mistake, as right.
    assert [each.text for each in first.findall(".//{*}varequal")] == ["7319"]
    ends = [float(first.findtext(f".//{{*}}{end}")) for end in ("vargte", "varlte")]
    assert ends == pytest.approx([7318.5, 7319.5])
    wrong = first.findtext("{*}itemfeedback[@ident='general_incorrect_fb']//{*}mattext")
    assert wrong.startswith("<p>If you got about 6681:</p><p>Feedback7319")
    right = choice.find(".//{*}respcondition[@continue='No']//{*}and")
    assert [each.text for each in right.findall("{*}varequal")] == ["1", "3"]
    assert right.findtext("{*}not/{*}varequal") == "2"
    for item in items:
        shown = {each.get("linkrefid") for each in item.findall(".//{*}displayfeedback")}
        assert shown == {each.get("ident") for each in item.findall("{*}itemfeedback")}


PARTS = """
!!! exercise e
    Given: n = pick(3, 7)

    Take \\py{n}.

    (a) A third of it?
        Points: 2.5
        Answer: n / 3
    (b) A millionth of that?
        Answer: n / 3e6
    (c) Why?
        Solution: So.
"""


def test_each_part_is_a_question_with_its_points_and_asks_for_a_decimal(tiny):
    root = ElementTree.fromstring(moodle_file(quiz_of(tiny.make(PARTS), [])))
    questions = root.findall("question[@type='numerical']")
    assert [each.findtext("defaultgrade") for each in questions] == ["2.5", "2.5", "1", "1"]
    text = questions[3].findtext("questiontext/text")
    assert all(words in text for words in ("Take 7.", "A third", "A millionth", "a decimal number"))


def test_canvas_is_given_no_answer_that_it_would_round_away(tiny):
    quiz = quiz_of(tiny.make(PARTS), [], canvas_objection)
    assert "(e/b) was left out: Canvas rounds to 4 decimals" in quiz.notes[0]
    package = zipfile.ZipFile(io.BytesIO(qti_file(quiz)))
    root = ElementTree.fromstring(package.read(package.namelist()[0]))
    assert [each.text for each in root.findall(".//{*}points_per_item")] == ["2.5"]
