"""A class of 120, from the page through each platform's zip to its gradebook."""

import json
import random
import re
import zipfile
from collections import Counter

import pytest
from playwright.sync_api import expect
from support.books import build, shrinkage, write_files
from support.classroom import (
    BOOK,
    ONE_SIDED,
    SHEET,
    SOFT,
    Pupil,
    as_csv,
    canvas_export,
    canvas_zip,
    moodle_worksheet,
    moodle_zip,
    rows_of,
)

SIZE, EDITED_AT = 120, 60
EDITED = SHEET.replace("rows = 150", "rows = 200").replace(
    "- [x] shrinks.\n        - [ ] grows.\n          > The penalty is in the denominator.",
    "- [ ] grows.\n          > The penalty is in the denominator.\n        - [x] shrinks.",
)
PROGRAMS = {
    SOFT: 4,
    SOFT + "\nfor n in range(30_000): print(soft(n, 1))": 4,
    SOFT + "\nimport sys; sys.exit(0)": 4,
    ONE_SIDED: 3,
    "def soft(z, t):\n    return z - t": 2,
    "def soft(z, t)": 0,
}
SPELLINGS = ["{:.4f}", "x = {:.3f}", "{:.3f}.", " {:.4e}"]
ESSAY = "The corner of $|\\beta|$. <script>document.title = 'ran'</script>"

# One call for each student, since a thousand separate ones would take minutes.
FILL_IN = """async ({ ridge, choice, folds, code, essay }) => {
  const type = (selector, value) => {
    const field = document.querySelector(selector);
    field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  };
  type("[data-part=a] input", ridge);
  type("[data-exercise=folds] input", folds);
  type("textarea", essay);
  [...document.querySelectorAll("label")].find((one) => one.textContent === choice).click();
  // The editor takes its code from here when another tab has written it.
  const entry = { version: 2, done: false, work: code, at: Date.now(), others: [], place: 0 };
  entry.asked = document.querySelector("[data-form=code]").dataset.asked;
  localStorage.setItem("shrinkage:stats:exercise:soft", JSON.stringify(entry));
  dispatchEvent(new Event("storage"));
}"""


def do_the_sheet(page, url, typed_id, generator):
    """Returns the file, and the points that it has earned by the numbers on the screen."""
    page.goto(url)
    page.locator("[name=student]").fill(typed_id)
    page.keyboard.press("Enter")
    shown = page.locator("[data-exercise=ridge].own .exercise-question").first.text_content()
    sxx, sxy, penalty = map(int, re.findall(r"\d+", shown))
    rows = int(re.search(r"has (\d+) rows", page.locator("main").text_content())[1])
    is_right = [generator.random() < 0.7 for _ in range(3)]
    code = generator.choice(list(PROGRAMS))
    answers = {
        "ridge": generator.choice(SPELLINGS).format(sxy / (sxx + penalty * is_right[0])),
        "choice": "shrinks." if is_right[1] else "grows.",
        "folds": str(rows // 5 + (not is_right[2])),
        "code": code,
        "essay": ESSAY if generator.random() < 0.1 else "",
    }
    page.evaluate(FILL_IN, answers)
    with page.expect_download() as download:
        page.locator(".hand-in").get_by_role("button", name="Download").click()
    page.evaluate("localStorage.clear()")
    points = 2 * is_right[0] + is_right[1] + is_right[2] + PROGRAMS[code]
    is_left = answers["essay"] or (rows == 150 and not is_right[2])
    return download.value.path().read_bytes(), points + 2 * bool(answers["essay"]), bool(is_left)


def taken_by_a_class(page, home):
    """The class, and each student's points and whether some of them need the lecturer."""
    generator, book = random.Random(1), write_files(home / "book", BOOK)
    url = (build(book, home / "site") / "chapters/hw.html").as_uri()
    firsts, lasts = ["Ada", "Wei", "José", "Zoë", "Sam"], ["Li", "O'Neil", "Núñez", "van der Berg"]
    pupils = [Pupil(generator.choice(firsts), generator.choice(lasts), n) for n in range(SIZE)]
    earned = {}
    for one in pupils:
        if one.number == EDITED_AT:
            build(write_files(book, {"chapters/hw.md": EDITED}), home / "site")
        if one.number % 29 == 7:
            continue
        slips = {0: one.first, 1: one.id[:-2] + "x", 2: f" {one.email.upper()}", 3: "s24050"}
        for name in ["hw.json", "hw (1).json"][: 1 + (one.number % 17 == 0)]:
            typed = slips.get(one.number % 23, one.id)
            one.files[name], *earned[one.id] = do_the_sheet(page, url, typed, generator)
        one.is_late = one.number % 11 == 0
    return pupils, earned


def mark_by_eye(page, file):
    page.goto(file.as_uri())
    page.get_by_label("Question").select_option("folds")
    page.get_by_role("button", name="Give the suggested points").click()
    page.get_by_label("Question").select_option("why")
    cards = page.locator("article:visible")
    expect(cards.first.locator(".answer")).to_contain_text("<script>")
    expect(cards.first.locator(".answer math")).to_be_visible()
    for card in cards.all():
        card.get_by_label("has a corner").check()
    cards.first.get_by_label("Comment").fill("And what of $\\beta^2$?")
    page.reload()
    expect(cards.first.get_by_label("Points")).to_have_value("2")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save marks").click()
    download.value.save_as(file.parent / "downloads" / download.value.suggested_filename)
    assert "ran" not in page.title()


def test_every_grade_is_the_one_that_was_earned(page, tmp_path):
    pupils, earned = taken_by_a_class(page, tmp_path)
    assert max(Counter((one.first, one.last) for one in pupils).values()) > 5
    platforms = {
        "moodle": (moodle_zip, moodle_worksheet, "Email address", "Grade"),
        "canvas": (canvas_zip, canvas_export, "SIS Login ID", "Homework 3 (812)"),
    }
    for name, (zipped, listed, email, column) in platforms.items():
        write_files(tmp_path, {"in.zip": zipped(pupils), "roster.csv": as_csv(listed(pupils))})

        def grades(*more, name=name, email=email, column=column):
            options = ["--roster", "roster.csv", "--gradebook", "out.csv", "--out", f"{name}.csv"]
            done = shrinkage("mark", "book", "in.zip", *more, *options, cwd=tmp_path)
            assert done.returncode == 0, done.stderr
            assert "Nothing was handed in by (4)" in done.stdout
            assert done.stdout.count("s24050, is another student's") == 6
            rows = rows_of(tmp_path / "out.csv")
            return {row[email][:6]: row[column] for row in rows if "@" in row[email]}

        missing = {one.id: "" for one in pupils}
        assert grades() == missing | {k: "" if left else str(p) for k, (p, left) in earned.items()}
        mark_by_eye(page, tmp_path / f"{name}-by-eye.html")
        final = missing | {key: str(points) for key, (points, _) in earned.items()}
        assert grades(f"downloads/{name}-by-eye.json") == final
        assert grades("--feedback", name, "--report", "report.html") == final
        late = [bool(row["late"]) for row in rows_of(tmp_path / f"{name}.csv")]
        assert late == [one.is_late for one in pupils]

    archive = zipfile.ZipFile(tmp_path / "moodle/for-moodle.zip")
    pages = [archive.read(name).decode() for name in archive.namelist()]
    assert len(pages) == len(list((tmp_path / "canvas").iterdir())) == len(earned)
    assert sum("And what of" in each for each in pages) == 1
    assert not any("<script" in each or "pull does not fade" in each for each in pages)
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator("section figure")).to_have_count(5)
    usual = sum("That is least squares" in each for each in pages)
    expect(page.locator("tbody tr").first).to_contain_text(f"{usual}That is least squares")


@pytest.fixture
def sheet(page, tmp_path, host):
    """`sheet(text, settings)` publishes the sheet anew, and opens it."""
    book, site = write_files(tmp_path / "book", BOOK), tmp_path / "site"
    url = host(site).url + "chapters/hw.html"

    def publish(text=SHEET, settings=BOOK["book.toml"]):
        build(write_files(book, {"chapters/hw.md": text, "book.toml": settings}), site)
        page.goto(url)

    return publish


def say_who(page, typed):
    page.locator("[name=student]").fill(typed)
    page.keyboard.press("Enter")
    expect(page.locator(".student")).to_contain_text(f"handed in as {typed.strip()}")
    return page.locator("[data-exercise=ridge].own .exercise-question").first


def downloaded(page):
    with page.expect_download() as download:
        page.locator(".hand-in").get_by_role("button", name="Download").click()
    return json.loads(download.value.path().read_bytes())["exercises"]


def test_a_students_week(page, new_page, sheet):
    sheet()
    expect(page.locator(".sheet-facts")).to_contain_text("Due Friday 14 February 2031, 17:00")
    expect(page.get_by_text("A centred feature")).to_be_hidden()
    page.get_by_role("button", name="Download my answers").click()
    expect(page.locator("[name=student]")).to_be_focused()
    numbers = say_who(page, "s24017").text_content()
    phone = new_page(viewport={"width": 375, "height": 667})
    phone.goto(page.url)
    expect(say_who(phone, "S24017@example.org ")).to_have_text(numbers)
    sxx, sxy, penalty = map(int, re.findall(r"\d+", numbers))

    ridge, folds = page.locator("[data-part=a] input"), page.locator("[data-exercise=folds]")
    ridge.fill(f"{sxy}/{sxx + penalty}")
    page.get_by_label("shrinks.").check()
    folds.get_by_label("Your answer").fill("30 rows")
    page.locator("textarea").fill(ESSAY)
    expect(page.locator(".exercise-written .katex")).to_be_visible()
    page.get_by_role("button", name="Edit").click()
    page.locator(".cm-content").fill(ONE_SIDED)
    page.get_by_role("button", name="Run the tests").click()
    expect(page.locator(".exercise-feedback")).to_contain_text("These tests pass", timeout=60_000)
    before = downloaded(page)
    expect(page.locator(".hand-in")).to_contain_text("Exercise 1.2 cannot be read as a number")

    sheet(EDITED)
    expect(page.get_by_label("shrinks.")).to_be_checked()
    expect(page.locator(".exercise-warning button")).to_have_count(1)
    assert downloaded(page) == before
    folds.get_by_role("button", name="It is still my answer").click()
    assert downloaded(page)["folds"]["asked"] != before["folds"]["asked"]

    sheet(EDITED, 'title = "Statistics 2"\nid = "stats"')
    expect(page.locator("[data-exercise=ridge] .exercise-question").first).to_have_text(numbers)
    expect(page.locator("textarea")).to_have_value(ESSAY)
    expect(page.locator("[data-exercise=soft]")).to_contain_text(ONE_SIDED)
    for part in page.locator(".exercise-part").all():
        expect(page.locator("[data-exercise=ridge] .exercise-done")).to_be_hidden()
        part.get_by_role("button", name="Check").click()
        expect(part.locator(".exercise-feedback")).to_contain_text("Right")
    expect(page.locator("[data-exercise=ridge] .exercise-done")).to_be_visible()
    page.get_by_role("button", name="New numbers").click()
    expect(ridge).to_have_value("")


def test_an_answer_stays_with_its_numbers_when_the_id_is_corrected(page, sheet):
    sheet()
    numbers = say_who(page, "s24071").text_content()
    page.locator("[data-part=a] input").fill("2")
    before = downloaded(page)["ridge/a"]
    expect(say_who(page, "s24017")).not_to_have_text(numbers)
    expect(page.locator("[data-part=a]")).to_contain_text("its numbers have changed")
    assert downloaded(page)["ridge/a"] == before
    expect(page.locator(".hand-in")).to_contain_text("Exercise 1.1 (a) changed after you answered")
