"""Exercises, cells and progress, as a reader meets them."""

import json

import pytest
from playwright.sync_api import expect
from support.reading import (
    answer,
    exercise,
    exported,
    feedback,
    import_progress,
    is_done,
    press,
    write,
)
from support.server import hosted
from support.tiny import FIRST, LINE_SIM, examples_in

MORE = """
!!! sim line

!!! exercise tenth
    Twice 5 %, as a fraction?

    Answer: 0.1

!!! exercise small-share
    One in two hundred, in %?

    Answer: 0.5

!!! exercise share
    Wie viel ist ein Viertel von Hundert?

    Answer: 25

!!! exercise large
    Fifteen hundred below zero?

    Answer: -1500

!!! exercise even
    Which are even?

    - [x] Two
    - [ ] Three
      > Three is odd.
    - [x] Four

!!! exercise guess
    What will happen?

    Reveal: [Look](sim:line?slope=2).
"""
SOLUTION = "def mean(values):\n    return sum(values) / len(values)"
CHAPTER = "chapters/first.html"


@pytest.fixture(scope="module")
def site(build_book):
    text = "\n".join(["# A", *examples_in("exercises.md"), MORE])
    return build_book({"book.toml": 'title = "T"\nid = "t"', FIRST: text, "sims/line.py": LINE_SIM})


@pytest.fixture(scope="module")
def url(site):
    with hosted(site) as server:
        yield server.url


@pytest.fixture
def chapter(page, url):
    page.goto(url + CHAPTER)
    return page


def test_a_number_is_diagnosed_and_renewed(chapter):
    assert "Type a number" in answer(chapter, "speed", "6o")
    assert "Speed is distance divided by time" in answer(chapter, "speed", "240")
    assert "Check the sign" in answer(chapter, "speed", "-60")
    assert "You are close" in answer(chapter, "speed", "62")
    assert not is_done(chapter, "speed")
    assert answer(chapter, "speed", "60.2").startswith("Right.")
    assert is_done(chapter, "speed")
    press(exercise(chapter, "speed"), "New numbers")
    question = exercise(chapter, "speed").locator(".exercise-question")
    expect(question).not_to_contain_text("120 km in 2 hours")
    km, hours = (word for word in question.inner_text().split() if word.isdigit())
    assert answer(chapter, "speed", f"{km}/{hours}").startswith("Right.")


def test_numbers_are_read_as_people_type_them(chapter):
    tenths = ["0.1", ".10", "0,1", "1/10", " 1 / 10 ", "1e-1", "10%", "+0.1", "0,5/5", "1×10⁻¹"]
    large = ["-1500", "−1,500", "-1 500", "-1.500,0", "-₹1500", "-1499 2/2"]
    for name, texts in (("tenth", tenths), ("large", large)):
        assert [x for x in texts if not answer(chapter, name, x).startswith("Right.")] == []
    assert [
        x for x in ("", "1/0", "0.1.1", "0 1") if "Type" not in answer(chapter, "tenth", x)
    ] == []
    assert answer(chapter, "large", "-1501").startswith("Not quite.")


def test_a_percent_sign_divides_by_a_hundred_unless_a_percentage_is_asked_for(chapter):
    assert answer(chapter, "tenth", "0.1%").startswith("Not quite. The % sign divides")
    assert answer(chapter, "small-share", "0.5%").startswith("Right.")
    assert "Type a number" in answer(chapter, "speed", "60¢")
    assert answer(chapter, "share", "25%").startswith("Right.")
    assert answer(chapter, "share", "0.25").startswith("Not quite.")


def test_a_verdict_goes_when_the_answer_changes(chapter):
    assert answer(chapter, "tenth", "0.1").startswith("Right.")
    chapter.keyboard.type("5")
    expect(feedback(exercise(chapter, "tenth"))).to_be_empty()
    root = exercise(chapter, "write-mean")
    write(root, SOLUTION)
    press(root, "Run the tests")
    expect(feedback(root)).to_contain_text("Right.")
    write(root, f"import time; time.sleep(1)\n{SOLUTION}")
    expect(feedback(root)).to_be_empty()
    press(root, "Run the tests")
    write(root, "# changed while the tests ran")
    expect(root.locator(".cell-status")).to_have_text("Finished.")
    expect(feedback(root)).to_be_empty()


def test_choices_give_their_reasons(chapter):
    one, several = exercise(chapter, "double-speed"), exercise(chapter, "even")
    steps = [
        (one, "It doubles.", "Not quite. That would be so at half the speed."),
        (one, "It halves.", "Right. Time is distance over speed."),
        (several, "Two", "there is more to choose"),
        (several, "Four", "Right."),
        (several, "Three", "Not quite. Three is odd."),
    ]
    for root, option, words in steps:
        root.get_by_label(option).check()
        press(root, "Check")
        expect(feedback(root)).to_contain_text(words)


@pytest.mark.parametrize(("option", "lead"), [("It turns", "Right."), ("It slides", "Not quite.")])
def test_a_prediction_comes_before_the_reveal(chapter, option, lead):
    root = exercise(chapter, "steeper")
    press(root, "Reveal")
    expect(root.get_by_text("Set the slope to 3")).to_be_hidden()
    expect(root.get_by_text("Solution")).to_be_hidden()
    root.get_by_label(option).check()
    press(root, "Reveal")
    expect(feedback(root)).to_contain_text(lead)
    root.get_by_text("Set the slope to 3").click()
    expect(chapter.locator("[data-sim] input[type=range]")).to_have_attribute("aria-valuetext", "3")
    assert is_done(chapter, "steeper")


@pytest.mark.parametrize("scheme", ["http", "file"])
def test_code_is_tested_and_kept_across_a_reload(page, site, url, scheme):
    page.goto(url + CHAPTER if scheme == "http" else (site / CHAPTER).as_uri())
    root = exercise(page, "write-mean")
    write(root, SOLUTION.replace("/", "//"))
    press(root, "Run the tests")
    expect(feedback(root)).to_contain_text("Tests passed: 1 of 2.")
    expect(feedback(root)).to_contain_text("mean([0.1, 0.2]) is 0.0")
    write(root, SOLUTION)
    page.keyboard.press("Control+Enter")
    expect(feedback(root)).to_contain_text("Every test passes.")
    page.reload()
    assert is_done(page, "write-mean")
    expect(root.locator(".cell-code")).to_contain_text("sum(values) / len(values)")
    press(root, "Reset")
    expect(root.locator(".cell-code")).not_to_contain_text("sum")
    press(exercise(page, "speed"), "New numbers")
    expect(exercise(page, "speed")).not_to_contain_text("120 km in 2 hours")


def test_a_loop_and_a_flood_stop_and_everything_works_afterwards(chapter):
    cell = chapter.locator(".prose > .cell").first
    output = cell.locator(".cell-output")
    expect(output).to_have_text("The mean is 3")
    write(cell, "print('looping')\nwhile True: pass")
    press(cell, "Run")
    expect(output).to_have_text("looping")
    press(cell, "Stop")
    expect(cell.get_by_role("status")).to_have_text("Stopped.")
    write(cell, "while True: print('<b>flood</b>')")
    press(cell, "Run")
    expect(output).to_contain_text("Stopped after 50,000 characters")
    assert not output.locator("b").count()
    chart = "Chart(Axis('x', 0, 1), Axis('y', 0, 1), [Line([0, 1], [0, 1])])"
    write(
        cell, f"import fractions\nfrom pycore.sim import *\nshow({chart})\nfractions.Fraction(2, 4)"
    )
    press(cell, "Run")
    expect(output.locator("pre")).to_have_text("Fraction(1, 2)")
    expect(output.locator("svg").first).to_be_visible()
    sim = chapter.locator("[data-sim]")
    sim.locator(".typed input").fill("2.5")
    chapter.keyboard.press("Enter")
    expect(sim).to_have_attribute("data-source", "python")


def test_two_tabs_lose_nothing(chapter, url):
    other, contents = chapter.context.new_page(), chapter.context.new_page()
    other.goto(url + CHAPTER)
    contents.goto(url + "index.html")
    answer(chapter, "tenth", "0.1")
    exercise(other, "odd-squares").get_by_role("checkbox").check()
    exercise(chapter, "guess").get_by_label("Your prediction").fill("It tilts")
    press(exercise(chapter, "guess"), "Reveal")
    expect(contents.locator(".tally")).to_have_text("3 of 12 done")
    other.reload()
    assert all(is_done(other, name) for name in ("tenth", "odd-squares", "guess"))
    expect(exercise(other, "guess").get_by_label("Your prediction")).to_have_value("It tilts")


def test_two_books_on_one_host_do_not_mix(page, site, build_book, host):
    server = host(site)
    server.mounts["/other/"] = build_book({FIRST: "!!! exercise tenth\n    Q\n    Answer: 1"})
    page.goto(server.url + CHAPTER)
    answer(page, "tenth", "0.1")
    page.goto(f"{server.origin}/other/{CHAPTER}")
    assert not is_done(page, "tenth")


@pytest.mark.parametrize(
    "sabotage",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked') } })",
        "Storage.prototype.setItem = () => { throw new Error('full') }",
    ],
)
def test_without_storage_the_work_can_still_be_saved(page, url, sabotage):
    page.add_init_script(sabotage)
    page.goto(url + CHAPTER)
    assert answer(page, "tenth", "0.1").startswith("Right.")
    expect(exercise(page, "tenth")).to_contain_text("storage is blocked or full")
    assert exported(exercise(page, "tenth"))["exercises"]["tenth"]["done"]


def test_an_import_merges_and_a_damaged_one_changes_nothing(chapter, url):
    answer(chapter, "tenth", "0.1")
    chapter.goto(url + "index.html")
    record = chapter.locator("[data-progress]")
    before = exported(record)
    done = {"done": True, "work": "", "at": 1}
    good = before | {"exercises": {"even": done, "tenth": done | {"done": False}}}

    def load(text):
        return import_progress(chapter, text)

    load(json.dumps(good)[:-9]).to_contain_text("Nothing was changed: this file is damaged")
    load(json.dumps(good | {"version": 3})).to_contain_text("later version")
    load(json.dumps(good | {"exercises": {"even": done, "x": 1}})).to_contain_text("damaged")
    load(json.dumps(good | {"book": "u"})).to_contain_text("another book")
    assert exported(record) == before
    load("\ufeff" + json.dumps(good)).to_contain_text("Imported")
    expect(chapter.locator(".tally")).to_have_text("2 of 12 done")


def test_exercises_read_without_scripts_and_in_print(new_page, url):
    page = new_page(java_script_enabled=False)
    page.goto(url + CHAPTER)
    root = exercise(page, "steeper")
    expect(root.get_by_role("button")).to_have_count(0)
    root.get_by_text("Solution").click()
    expect(root.get_by_text("Only an intercept would do that.")).to_be_visible()
    page.emulate_media(media="print")
    assert "The answer is 60." in exercise(page, "speed").inner_text()


def test_a_long_line_wraps_in_the_editor_on_a_phone(chapter):
    chapter.set_viewport_size({"width": 375, "height": 667})
    root = exercise(chapter, "write-mean")
    write(root, "total = " + " + ".join(["value"] * 20))
    assert root.locator(".cm-scroller").evaluate("(e) => e.scrollWidth - e.clientWidth") == 0


def test_the_editor_shows_the_way_out_by_keyboard(chapter):
    root = exercise(chapter, "write-mean")
    write(root, SOLUTION)
    hint = root.locator(".cm-focused").evaluate("(e) => getComputedStyle(e, '::after').content")
    assert "Esc, then Tab" in hint
    chapter.keyboard.press("Escape")
    chapter.keyboard.press("Tab")
    expect(root.get_by_role("button", name="Run the tests")).to_be_focused()
