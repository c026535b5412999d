"""A course, from `new` to an edition, a student's hand-in, its marks and its quizzes."""

import base64
import csv
import gzip
import io
import json
import re
import zipfile

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader
from support.books import SMALLEST_BOOK, shrinkage, write_files
from support.course import FILES, MACROS
from support.server import hosted

SECRET = re.compile(rb"[A-Za-z]{3}7319\b|\b7319\.0|KEY = |\* 7319|data-right>")
RIGHT = "def double(x):\n    return 2 * x"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    home = tmp_path_factory.mktemp("course")
    write_files(home / "full", SMALLEST_BOOK | {"book.toml": 'title = "Full"' + MACROS})
    shrinkage("new", "mine", "--from", "full", cwd=home, check=True)
    book = write_files(home / "mine", FILES)
    # The answers were once published here, so the rebuild must remove them too.
    shrinkage("build", "--answers", "--out", "build/site", cwd=book, check=True)
    assert "Traceback" not in shrinkage("pdf", cwd=book, check=True).stderr
    return book


def every_byte(name, data):
    """Each file's bytes, and what is packed inside them."""
    yield name, data
    if name.endswith(".zip") and not re.search("library-|numpy|pycore", name):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for inner in archive.namelist():
                yield from every_byte(f"{name}/{inner}", archive.read(inner))
    elif name.endswith(".pdf"):
        yield (
            name,
            " ".join(page.extract_text() for page in PdfReader(io.BytesIO(data)).pages).encode(),
        )
    elif name.endswith(".gz"):
        yield name, gzip.decompress(data)
    elif twin := re.fullmatch(rb'shrinkageLoaded\(".*?","(.*)",([01])\)', data):
        held = base64.b64decode(twin[1])
        held = gzip.decompress(held) if twin[2] == b"1" else held
        yield from every_byte(name.removesuffix(".js"), held)
    else:
        assert not data.startswith(b"shrinkageLoaded("), f"{name} is a twin of an unknown form"


def leaks(site):
    files = (file for file in site.rglob("*") if file.is_file())
    parts = (part for file in files for part in every_byte(file.name, file.read_bytes()))
    # Megabytes of base64 hold any short word by chance, and are searched once decoded.
    plain = ((name, data) for name, data in parts if not data.startswith(b"shrinkageLoaded("))
    return {name for name, data in plain if "secret7319" in name or SECRET.search(data)}


def test_no_byte_of_the_site_holds_a_withheld_answer(course):
    assert (course / "build/site/my-course.pdf").exists()
    assert leaks(course / "build/site") == set()
    [code] = (course / "build/site/runtime").glob("book.*.zip")
    assert "data/given.csv" in zipfile.ZipFile(code).namelist()
    shrinkage("build", "--answers", cwd=course, check=True)
    assert {"homework.html", "homework.ipynb"} < leaks(course / "build/answers")


@pytest.fixture
def hand_in(course, page, host, tmp_path):
    page.goto(host(course / "build/site").url + "chapters/homework.html")
    page.locator("[name=student]").fill("Zoë O'Neil")
    page.keyboard.press("Enter")
    tex = page.locator(".own[data-exercise=sum] annotation").text_content()
    thousands = re.search(r"(\d)000", tex)[1]
    page.get_by_label("Your answer").first.fill(f"{thousands} 319,2")
    page.get_by_label("Two").check()
    page.get_by_label("Four").check()
    page.get_by_role("button", name="Edit").click()
    page.locator(".cm-content").fill(RIGHT + "\nprint(double(4))")
    page.get_by_role("button", name="Run").click()
    expect(page.locator(".cell-output")).to_have_text("8")
    page.locator("textarea").fill('=HYPERLINK("x")\nSo;=1+1')
    page.reload()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my answers").click()
    expect(page.locator(".hand-in [role=status]")).to_have_text(
        "Hand in the file homework-Zoë-O-Neil.json."
    )
    download.value.save_as(tmp_path / "in/zoe.json")
    return json.loads((tmp_path / "in/zoe.json").read_bytes())


def test_hand_ins_are_marked_and_no_bad_one_stops_another(course, hand_in, tmp_path):
    def other(student, **answers):
        exercises = {
            name: each | {"answer": answers.get(name, "")}
            for name, each in hand_in["exercises"].items()
        }
        return json.dumps(hand_in | {"student": student, "exercises": exercises})

    with hosted(tmp_path) as listener:
        requests, finish = [], listener.finish_request
        listener.finish_request = lambda *request: (requests.append(request), finish(*request))
        calls_home = (
            f"import js\nx = js.XMLHttpRequest.new()\nx.open('GET', '{listener.url}', False)"
        )
        files = {
            "a.json": other("=1+1", sum="6681", even="0", double="while True: pass"),
            "b.json": other("Bo", double=f"{calls_home}\nx.send()\n{RIGHT}"),
            "c.json": other("Cy", double=f"open({str(course / 'book.toml')!r})\n{RIGHT}"),
            "d.json": json.dumps(hand_in | {"book": "other", "student": "Di"}),
            "e.json": json.dumps(hand_in)[:-9],
            "f.json": "[" * 100_000,
        }
        write_files(tmp_path / "in", files)
        done = shrinkage("mark", course, "in", "--seconds", "2", cwd=tmp_path)
    assert (done.returncode, requests) == (0, []), done.stderr
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    assert header == [
        "student",
        "sum",
        "even",
        "double",
        "why",
        "total",
        "why (answer)",
        "id",
        "to mark",
        "late",
        "files",
        "notes",
    ]
    assert [row[:6] for row in rows] == [
        ["'=1+1", "0", "0", "0", "0", "0"],
        ["Bo", "0", "0", "0", "0", "0"],
        ["Cy", "0", "0", "0", "0", "0"],
        ["Di", "", "", "", "", ""],
        ["Zoë O'Neil", "1", "1", "1", "", "3"],
        *[[""] * 6] * 2,
    ]
    assert rows[4][6:] == ["'=HYPERLINK(\"x\")\nSo;'=1+1", "Zoë O'Neil", "why", "", "zoe.json", ""]
    causes = [
        "ran for over 2 s",
        "AttributeError: XMLHttpRequest",
        "FileNotFoundError",
        "another book",
        "",
        "damaged",
        "damaged",
    ]
    assert all(cause in row[-1] for cause, row in zip(causes, rows, strict=True)), rows


def test_an_exam_has_two_versions_with_room_to_write_and_a_key_apart(course):
    shrinkage("pdf", "--chapter", "homework", "--exam", cwd=course, check=True)
    a, b, key = (
        " ".join(
            page.extract_text() for page in PdfReader(course / f"build/homework-{name}.pdf").pages
        )
        for name in ("A", "B", "key")
    )
    assert all(words in a for words in ("version A", "Name", "Student number", "7000", "4 points"))
    assert "7000" not in b
    assert a.index("Two") < a.index("Three") and b.index("Three") < b.index("Two")
    assert not re.search("319[^)]", a + b)
    assert "Key to version B" in key and "The answer is 7319" in key and "Because7319" in key
    shrinkage("pdf", "--chapter", "homework", cwd=course, check=True)
    assert leaks(course / "build/site") == set()
    [*_, (_, handout)] = every_byte("a.pdf", (course / "build/homework.pdf").read_bytes())
    assert b"Which are even?" in handout and not SECRET.search(handout)


@pytest.mark.parametrize(("format", "start"), [("moodle", b"<?xml"), ("qti", b"PK")])
def test_the_homework_exports_as_a_quiz(course, format, start, tmp_path):
    done = shrinkage("quiz", course, "--format", format, "--out", "out/quiz", cwd=tmp_path)
    assert "Wrote 4 questions, with every part" in done.stdout
    assert (tmp_path / "out/quiz").read_bytes().startswith(start)


def test_work_follows_a_part_to_a_new_letter_and_an_exercise_to_a_new_name(page, host, tmp_path):
    def publish(name, *numbers):
        asked = (
            f"    ({x}) Twice {n}?\n        Answer: 0\n\n"
            for x, n in zip("abc", numbers, strict=False)
        )
        settings = 'title = "T"\nid = "t"\nwithhold = ["hw"]'
        text = f"# HW\n\n!!! exercise {name}\n{''.join(asked)}"
        write_files(tmp_path, {"book.toml": settings, "chapters/hw.md": text})
        shrinkage("build", cwd=tmp_path, check=True)

    publish("first", 2, 3)
    address = host(tmp_path / "build/site").url + "chapters/hw.html"
    page.goto(address)
    boxes = page.get_by_label("Your answer")
    boxes.nth(0).fill("4")
    boxes.nth(1).fill("6")
    for name in ("first", "renamed"):
        publish(name, 1, 2, 3)
        page.reload()
        for at, value in enumerate(["", "4", "6"]):
            expect(boxes.nth(at)).to_have_value(value)
        expect(page.get_by_text("have changed")).to_have_count(0)
