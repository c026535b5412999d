"""A reader's work outlasts a reload, a second tab, an import and a new version."""

import json

import pytest
from playwright.sync_api import expect
from support.books import build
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
from support.sims import figure, keep_python_asleep, use_tool
from support.tiny import FIRST, LINE_SIM, examples_in

MORE = """
!!! sim line

!!! exercise guess
    What will happen?

    Reveal: [Look](sim:line?slope=2).
"""
SOLUTION = "def mean(values):\n    return sum(values) / len(values)"
CHAPTER = "chapters/first.html"

# As the first release wrote them: into storage, and into the file that it exported.
VERSION_1 = {
    "guess": {"work": "It tilts", "at": 1767225600000, "done": True},
    "speed": {"done": True, "work": "", "at": 0},
    "write-mean": {"work": SOLUTION, "at": 1767225600001, "done": False},
}
FILE_1 = {"format": "shrinkage-progress", "version": 1, "book": "t", "exercises": VERSION_1}


@pytest.fixture(scope="module")
def site(build_book):
    text = "\n".join(["# A", *examples_in("exercises.md"), MORE])
    return build_book({"book.toml": 'title = "T"\nid = "t"', FIRST: text, "sims/line.py": LINE_SIM})


@pytest.fixture(scope="module")
def url(site):
    with hosted(site) as server:
        yield server.url


@pytest.fixture
def open_tab(page, url):
    def open_at(path=CHAPTER):
        tab = page.context.new_page()
        keep_python_asleep(tab)
        tab.goto(url + path)
        return tab

    return open_at


def code_of(root):
    return expect(root.locator(".cell-code"))


def others_of(root):
    return expect(root.locator(".work-notices pre"))


def first_cell(page):
    return page.locator(".prose > .cell").first


def test_everything_typed_survives_a_reload_and_has_a_reset(open_tab):
    page = open_tab()
    speed, choice = exercise(page, "speed"), exercise(page, "double-speed")
    press(speed, "New numbers")
    expect(speed).not_to_contain_text("120 km in 2 hours")
    question = speed.locator(".exercise-question").inner_text()
    speed.get_by_label("Your answer").fill("12,5")
    choice.get_by_label("It halves.").check()
    write(first_cell(page), "print('mine')")
    source = use_tool(figure(page), "Source")
    source.locator(".cm-content").press("ControlOrMeta+End")
    page.keyboard.insert_text("# my edit")

    page.reload()
    expect(speed.get_by_label("Your answer")).to_have_value("12,5")
    assert speed.locator(".exercise-question").inner_text() == question
    expect(choice.get_by_label("It halves.")).to_be_checked()
    code_of(first_cell(page)).to_have_text("print('mine')")
    expect(first_cell(page)).to_contain_text("This output is stale")
    use_tool(figure(page), "Source (edited)")
    expect(source).to_contain_text("# my edit")
    expect(source).to_contain_text("The figure above runs the original.")

    for root in (speed, choice, first_cell(page)):
        press(root, "Reset")
    code_of(first_cell(page)).not_to_contain_text("mine")
    press(source, "Restore the original")
    page.reload()
    expect(speed.get_by_label("Your answer")).to_have_value("")
    expect(choice.get_by_label("It halves.")).not_to_be_checked()
    code_of(first_cell(page)).not_to_contain_text("mine")
    expect(page.locator("[data-stale], .sim-tools.edited, .work-notices > *")).to_have_count(0)


def test_a_reset_can_be_undone_and_the_work_is_then_kept_again(open_tab):
    page = open_tab()
    speed, mean = exercise(page, "speed"), exercise(page, "write-mean")
    speed.get_by_label("Your answer").fill("12,5")
    write(first_cell(page), "print('mine')")
    write(mean, SOLUTION)
    source = use_tool(figure(page), "Source")
    source.locator(".cm-content").press("ControlOrMeta+End")
    page.keyboard.insert_text("# my edit")

    press(source, "Restore the original")
    for root in (speed, mean, first_cell(page)):
        press(root, "Reset")
    expect(speed.get_by_label("Your answer")).to_have_value("")
    for root in (speed, mean, first_cell(page), source):
        press(root, "Undo")
        expect(root.locator("input:focus, .cm-focused")).to_have_count(1)
    expect(page.locator(".work-notices > *")).to_have_count(0)

    page.reload()
    expect(speed.get_by_label("Your answer")).to_have_value("12,5")
    code_of(first_cell(page)).to_have_text("print('mine')")
    code_of(mean).to_contain_text("sum(values)")
    expect(use_tool(figure(page), "Source (edited)")).to_contain_text("# my edit")


def test_a_touch_in_a_second_tab_leaves_the_solution_within_reach(open_tab):
    first, second = (exercise(open_tab(), "write-mean") for _ in range(2))
    press(second, "Edit")
    write(first, SOLUTION)
    code_of(second).to_contain_text("sum(values)")
    write(second, "# oops")
    second.page.keyboard.type("!!")
    others_of(second).to_have_text([SOLUTION])
    others_of(first).to_have_text(["# oops!!"])
    code_of(first).to_contain_text("sum(values)")

    first.page.close()
    second.page.reload()
    code_of(second).to_have_text("# oops!!")
    press(second, "Use this version")
    code_of(second).to_contain_text("sum(values)")
    others_of(second).to_have_text(["# oops!!"])
    press(second, "Discard it")
    second.page.reload()
    code_of(second).to_contain_text("sum(values)")
    others_of(second).to_have_count(0)


def test_two_tabs_that_take_turns_keep_one_version_each(open_tab):
    tabs = [exercise(open_tab(), "guess") for _ in range(2)]
    for turn in range(3):
        for name, root in zip("ab", tabs, strict=True):
            root.get_by_label("Your prediction").fill(f"{name}{turn}")
            others_of(tabs[name == "a"]).to_have_text([f"{name}{turn}"] * (turn > 0 or name == "b"))
    third = exercise(open_tab(), "guess")
    expect(third.get_by_label("Your prediction")).to_have_value("b2")
    others_of(third).to_have_text(["a2"])


@pytest.mark.parametrize("at", [1, 9e12])
def test_an_import_keeps_both_versions_whichever_is_newer(open_tab, at):
    root = exercise(open_tab(), "write-mean")
    write(root, "# here")
    theirs = FILE_1 | {"exercises": {"write-mean": {"done": True, "work": "# there", "at": at}}}
    import_progress(open_tab("index.html"), json.dumps(theirs)).to_contain_text("both versions")
    root.page.reload()
    front, behind = ("# here", "# there") if at == 1 else ("# there", "# here")
    code_of(root).to_have_text(front)
    others_of(root).to_have_text([behind])


@pytest.mark.parametrize("way", ["storage", "file"])
def test_version_1_opens_whole(open_tab, way):
    contents = open_tab("index.html")
    if way == "file":
        import_progress(contents, json.dumps(FILE_1, indent=1)).to_contain_text("3 exercises.")
    for name, entry in VERSION_1.items() if way == "storage" else ():
        record = [f"shrinkage:t:exercise:{name}", json.dumps({"version": 1} | entry)]
        contents.evaluate("(record) => localStorage.setItem(...record)", record)
    page = open_tab()
    assert [is_done(page, name) for name in VERSION_1] == [True, True, False]
    expect(exercise(page, "guess").get_by_label("Your prediction")).to_have_value("It tilts")
    code_of(exercise(page, "write-mean")).to_have_text(SOLUTION)
    upgraded = {name: old | {"others": [], "place": 0} for name, old in VERSION_1.items()}
    assert exported(contents)["exercises"] == upgraded


def test_all_progress_is_cleared_on_a_second_word_and_an_export_brings_it_back(open_tab):
    page, contents = open_tab(), open_tab("index.html")
    answer(page, "speed", "60")
    write(first_cell(page), "print('mine')")
    contents.evaluate("localStorage.setItem('shrinkage:other:exercise:speed', 'kept')")
    expect(contents.locator(".tally")).to_contain_text("1 of")
    file = exported(contents)
    for word in ("Clear all progress", "Keep it", "Clear all progress"):
        press(contents, word)
    assert exported(contents) == file
    press(contents, "Yes, clear it")
    assert contents.evaluate("Object.keys(localStorage)") == ["shrinkage:other:exercise:speed"]
    page.reload()
    assert not is_done(page, "speed")
    code_of(first_cell(page)).not_to_contain_text("mine")
    import_progress(contents, json.dumps(file)).to_contain_text("1 exercise and 1 cell.")
    code_of(first_cell(page)).to_have_text("print('mine')")
    expect(exercise(page, "speed").get_by_label("Your answer")).to_have_value("60")
    expect(feedback(exercise(page, "speed"))).to_be_empty()


def test_an_edit_follows_its_cell_into_a_new_version(page, host, build_book):
    def chapter(*codes):
        return "# A\n\n" + "".join(f"```python run\nprint({code})\n```\n\n" for code in codes)

    site = build_book({FIRST: chapter(1, 2)})
    page.goto(host(site).url + CHAPTER)
    cells = page.locator(".cell")
    write(cells.nth(0), "# one")
    write(cells.nth(1), "# two")
    (site.parent / "book" / FIRST).write_text(chapter(0, 22, 1))
    build(site.parent / "book", site)
    page.reload()
    expect(cells.locator(".cell-code")).to_have_text(["print(0)", "print(22)", "# one"])
    others_of(cells.nth(1)).to_have_text(["# two"])


def test_another_version_comes_back_with_its_own_numbers(open_tab):
    first, second = open_tab(), open_tab()
    speed, question = exercise(second, "speed"), ".exercise-question"
    answer(second, "speed", "1")
    press(speed, "New numbers")
    expect(speed.get_by_label("Your answer")).to_have_value("")
    answer(first, "speed", "60")
    answer(second, "speed", "35")
    asked = {"60": exercise(first, "speed").locator(question).inner_text()}
    asked["35"] = speed.locator(question).inner_text()
    assert asked["60"] != asked["35"]
    for typed in ("60", "35"):
        press(speed, "Use this version")
        expect(speed.get_by_label("Your answer")).to_have_value(typed)
        expect(speed.locator(question)).to_have_text(asked[typed])


def test_work_outlasts_a_new_title_in_a_book_that_has_no_id(page, host, build_book):
    site = build_book({FIRST: examples_in("exercises.md")[0]})
    book, url = site.parent / "book", host(site).url
    page.goto(url + CHAPTER)
    answer(page, "speed", "60")
    page.goto(url + "index.html")
    file = exported(page)
    (book / "book.id").unlink()  # as on a machine that only builds
    (book / "book.toml").write_text('title = "Another"\nid = "another"')
    build(book, site)
    page.reload()
    assert exported(page)["exercises"] == {}
    (book / "book.toml").write_text('title = "Renamed"')
    build(book, site)
    page.reload()
    assert exported(page)["book"] != file["book"]
    assert exported(page)["exercises"] == file["exercises"] != {}
    import_progress(page, json.dumps(file)).to_contain_text("Imported your progress in 1 exercise")


def test_storage_is_first_touched_after_the_style_sheet_has_loaded(page, site):
    """Any sooner, and one load in a hundred from file:// gets a storage that keeps nothing."""
    page.add_init_script("""const storage = Object.getOwnPropertyDescriptor(window, "localStorage");
      Object.defineProperty(window, "localStorage", { get() {
        window.sheetsAtFirstTouch ??= document.styleSheets.length;
        return storage.get.call(window);
      } });""")
    for path in ("index.html", CHAPTER, "sims/line.html?slope=2"):
        page.goto(f"{site.as_uri()}/{path}")
        assert page.evaluate("sheetsAtFirstTouch") > 0, path
