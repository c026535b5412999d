"""Whose each hand-in is, whether it was late, and the gradebook that goes back."""

import io
import json
import zipfile
from pathlib import Path

import pytest
from support.classroom import (
    Pupil,
    as_csv,
    as_zip,
    canvas_export,
    canvas_zip,
    moodle_worksheet,
    moodle_zip,
    rows_of,
)
from support.marking import hand_in, mark

from site_builder.core.problems import CannotProceed
from site_builder.course.homework.roster import read_roster

pytestmark = pytest.mark.slow

SHEET = """---
due: 14 Feb 2031, 5pm
---
# Homework 3

!!! exercise a
    Given: n = pick(range(100, 900))

    Twice \\py{n}?

    Points: 11
    Answer: 2 * n
"""
RIGHT, OUT = {"a": lambda n: 2 * n}, {"gradebook": Path("out.csv")}


@pytest.fixture
def work(tiny):
    settings = 'title = "T"\nwithhold = ["hw"]'
    built = tiny.build({"book.toml": settings, "chapters/hw.md": SHEET})
    return lambda student, answers=RIGHT, **options: hand_in(built, student, answers, **options)


@pytest.fixture
def pupils(work):
    """Two namesakes, of whom one is late and wrong, and a student who hands in nothing."""
    return [
        Pupil("Zoë", "O'Neil", 1, {"hw.json": work("Zoë")}),
        Pupil("Zoë", "O'Neil", 2, {"hw.json": work("Zoë", {"a": 1})}, is_late=True),
        Pupil("Bo", "Li", 3),
    ]


def grades(tiny, column):
    return [row[column] for row in rows_of(tiny.root.parent / "out.csv")]


@pytest.mark.parametrize(
    "form",
    ["{}_assignsubmission_file/{}", "{}_assignsubmission_file_/{}", "{}_assignsubmission_file_{}"],
)
def test_moodle(tiny, pupils, form, capsys):
    worksheet = moodle_worksheet(pupils)
    files = {"course.zip": moodle_zip(pupils, form)}
    rows = mark(tiny, files, as_csv(worksheet), feedback=Path("back"), **OUT)
    assert [row["late"] for row in rows] == ["", "3 hours 5 mins late, by Moodle's record", ""]
    for row, grade in zip(worksheet[1:], ["11", "0", ""], strict=True):
        row[4] = grade
    assert (tiny.root.parent / "out.csv").read_bytes() == as_csv(worksheet)
    assert "Nothing was handed in by (1): Bo Li (s24003@example.org)." in capsys.readouterr().out
    # Moodle splits a name at its underscores, into anything, the number, and a plug-in's name.
    names = zipfile.ZipFile(tiny.root.parent / "back/for-moodle.zip").namelist()
    assert [name.split("_")[1:] for name in names] == [
        [number, "assignsubmission", "file", "feedback.html"] for number in ("7001", "7002")
    ]


def test_canvas(tiny, pupils):
    export = canvas_export(pupils)
    rows = mark(tiny, {"submissions.zip": canvas_zip(pupils)}, as_csv(export), **OUT)
    assert [bool(row["late"]) for row in rows] == [False, True, False]
    assert grades(tiny, "Homework 3 (812)") == ["Manual Posting", "11.00", "11", "0", "", ""]
    assert grades(tiny, "Homework 2 (811)") == [row[5] for row in export[1:]]


def test_canvas_never_has_another_assignments_grades_written_over(tiny, pupils):
    export = canvas_export(pupils)
    export[0][6], export[2][6] = "Final exam (812)", "22.00"
    files = {"submissions.zip": canvas_zip(pupils)}
    with pytest.raises(CannotProceed, match=r"--column: Homework 2 \(811\); Final exam"):
        mark(tiny, files, as_csv(export), **OUT)
    assert not (tiny.root.parent / "marks.csv").exists()
    mark(tiny, files, as_csv(export), column="final exam", scale=True, **OUT)
    assert grades(tiny, "Final exam (812)")[2:4] == ["22", "0"]


def test_a_worksheet_in_german_as_excel_saves_it(tiny, pupils):
    worksheet = moodle_worksheet(pupils, maximum="11,00")
    worksheet[0] = ["ID", "Vollständiger Name", "E-Mail-Adresse", "Status", "Bewertung"]
    worksheet[0] += ["Bestwertung", "Änderbar", "Zuletzt (Abgabe)", "Zuletzt", "Kommentar"]
    for row in worksheet[1:]:
        row[0] = row[0].replace("Participant ", "Teilnehmer/in")
    mark(tiny, {"kurs.zip": moodle_zip(pupils)}, as_csv(worksheet, ";", "cp1252"), **OUT)
    assert grades(tiny, "Bewertung") == ["11", "0", ""]
    assert grades(tiny, "Vollständiger Name")[0] == "Zoë O'Neil"


def test_another_assignments_worksheet_gives_no_one_a_strangers_grade(tiny, pupils):
    others = [Pupil("Ann", "Berg", 1), Pupil("Zoë", "O'Neil", 5)]
    rows = mark(tiny, {"a.zip": moodle_zip(pupils)}, as_csv(moodle_worksheet(others)), **OUT)
    assert grades(tiny, "Grade") == ["", ""]
    assert "is not on the roster" in rows[2]["notes"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("id,name,email\ns1,Zoë Berg,zb@x.org\ns2,Bo Li,bl@x.org", "utf-8"),
        (
            "Class list, spring\n\nSurname;First name;Student ID\nBerg;Zoë;S1\n;;\nLi;Bo;S2\n",
            "cp1252",
        ),
        ("NAME\tE-MAIL\r\nZoë Berg\ts1@x.org\r\nBo Li\ts2@x.org", "utf-16"),
        ("Zoë Berg <s1@x.org>\nBo Li <s2@x.org>", "utf-8-sig"),
        ("s1,Zoë Berg\ns2,Bo Li", "utf-8"),
    ],
)
def test_a_plain_list_as_people_save_it(tmp_path, text, encoding):
    (file := tmp_path / "list.csv").write_bytes(text.encode(encoding))
    roster = read_roster(file)
    assert len(roster.students) == 2
    for typed in ("s1", " S1", "s1@x.org", "berg, zoë"):
        assert roster.known_as(typed) == roster.students[:1]


def test_a_workbook_is_refused_by_name(tmp_path):
    (file := tmp_path / "list.xlsx").write_bytes(as_zip({"a": "b"}))
    with pytest.raises(CannotProceed, match="Excel workbook"):
        read_roster(file)


def test_loose_files_against_a_list(tiny, work, capsys):
    files = {
        "first.json": work("s1", {"a": 1}, saved="2031-02-13T09:00:00+01:00"),
        "again.json": work("S1 ", saved="2031-02-14T17:01:00+01:00"),
        "s2/hw.json": work("s3"),
        "slip.json": work("s44@x.org"),
        "Kim.json": work("Kim"),
    }
    roster = b"id,name\ns1,Kim A\ns2,Kim B\ns3,Cy\ns444,Di"
    rows = mark(tiny, files, roster, late_penalty=0.1, **OUT)
    assert grades(tiny, "points") == ["9.9", "11", "", ""]
    assert "Of 2 hand-ins, the last counts: again.json" in rows[0]["notes"]
    assert "s3, is another student's: Cy" in rows[1]["notes"]
    assert [row["student"] for row in rows[4:]] == ["Kim", "s44@x.org"]
    assert "Check Kim (Kim.json): this is not on the roster" in capsys.readouterr().out


def test_namesakes_are_never_merged_and_lateness_costs_nothing_unasked(tiny, work):
    late = work("Ada", {"a": 1}, saved="2031-03-01T09:00:00Z")
    rows = mark(tiny, {"a.json": work("Ada", saved="2031-03-01T09:00:00Z"), "b.json": late})
    assert [(row["total"], bool(row["late"])) for row in rows] == [("11", True), ("0", True)]
    assert all("more than one hand-in" in row["notes"] for row in rows)


def test_a_friends_file_with_the_id_changed_is_flagged(tiny, work):
    [row] = mark(tiny, {"a.json": json.dumps(json.loads(work("s1")) | {"student": "s2"})})
    assert "numbers that are not those of the id" in row["notes"]


def test_whatever_students_upload(tiny, work):
    pupils = [
        Pupil("A", "A", 1, {"work.zip": as_zip({"hw.json": work("s24001"), "__MACOSX/._hw": "x"})}),
        Pupil(
            "B", "B", 2, {"hw.json.txt": work("s24002").decode().encode("utf-16"), "scan.pdf": "%"}
        ),
        Pupil("C", "C", 3, {"scan.pdf": "%PDF"}),
        Pupil("D", "D", 4, {"hw.json": " " * 3_000_000}),
        Pupil("E", "E", 5, {"C C_7003_assignsubmission_file_hw.json": work("s24005")}),
    ]
    unpacked = zipfile.ZipFile(io.BytesIO(moodle_zip(pupils)))
    files = {name: unpacked.read(name) for name in unpacked.namelist()}
    rows = mark(tiny, files, as_csv(moodle_worksheet(pupils)), **OUT)
    assert grades(tiny, "Grade") == ["11", "11", "", "", "11"]
    assert "not a hand-in file" in rows[2]["notes"]
    assert "at most 2 MB" in rows[3]["notes"]


def test_a_table_that_was_edited_is_never_lost(tiny, work):
    files, table = {"a.json": work("s1")}, tiny.root.parent / "marks.csv"
    assert mark(tiny, files) == mark(tiny, files)
    table.write_text("mine")
    with pytest.raises(CannotProceed, match="may hold your own marks"):
        mark(tiny, files)
    mark(tiny, files, out=Path("marks.csv"))
    assert table.with_stem("marks-earlier-1").read_text() == "mine"
