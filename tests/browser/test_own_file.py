"""What becomes of a reader's file, and of the choices made from it, as other controls change."""

import pytest
from playwright.sync_api import expect
from support.sims import figure, settled, use_tool, words

COLUMNS = """
import sys, time
from pycore.sim import *


@sim(
    "Columns",
    caption="Says what is chosen.",
    controls=[
        Slider("n", "N", 1, 3, 1, step=1),
        Upload("file", "File"),
        Menu("example", "Example", {"abc": "Letters", "123": "Digits"}),
        Menu("target", "Target"),
        MultiSelect("features", "Features"),
        Menu("weight", "Weight"),
    ],
    presets={"Digits": {"example": "123"}, "Three": {"n": 3}},
)
def view(n, file, example, target, features, weight):
    while "!" in file:
        yield 0.5
    names = list(file or example)
    target = target or names[0]
    offered = [name for name in names if name != target]
    ticked = offered if features is None else [name for name in offered if name in features]
    weight = offered[offered.index(weight or offered[-1])]
    menus = [
        Menu("weight", "Weight", {name: name for name in offered}, weight),
        Menu("target", "Target", {name: name for name in names}, target),
        MultiSelect("features", "Features", {name: name for name in offered}, offered),
    ]
    charts = [Chart(Axis("x", 0, 1), Axis("y", 0, 1), [])] * 6
    said = Sentence(f"{target} on {''.join(ticked)}, {n:g}.")
    return View([said, *charts], controls=menus, idle=["example"] * bool(file))
"""
STEPPED = """
from pycore.sim import *

STEP = Menu("step", "Step", {"look": "Look", "fit": "Fit"}, steps=True)
CONTROLS = [Upload("file", "File"), Toggle("large", "Large"), STEP]


@sim("Stepped", caption="Its fit never ends.", controls=CONTROLS)
def view(file, large, step):
    while file and step == "fit":
        yield 0.5
    said = Sentence(f"Looking at {file}, {'large' if large else 'small'}.")
    return View([said], featured=["large"])
"""
CHAPTER = """# A

!!! sim columns

[Two](sim:columns?n=2), [digits](sim:columns?example=123), [plain](sim:columns),
[steps](sim:stepped)
"""


@pytest.fixture(scope="module")
def site(build_book):
    return build_book(
        {"sims/columns.py": COLUMNS, "sims/stepped.py": STEPPED, "chapters/01-first.md": CHAPTER}
    )


def bring(page, text):
    file = {"name": "mine.txt", "mimeType": "text/plain", "buffer": text.encode()}
    page.locator("input[type=file]").set_input_files(file)


def says(sim, text):
    expect(sim.locator(".view")).to_contain_text(text)
    assert text in words(settled(sim))


def test_the_file_and_its_choices_outlast_targets_presets_and_links(page, site):
    page.goto((site / "chapters/first.html").as_uri())
    sim = figure(page)
    bring(page, "wxyz")
    says(sim, "w on xyz, 1.")
    sim.get_by_label("y", exact=True).uncheck()
    says(sim, "w on xz, 1.")
    sim.get_by_label("Target", exact=True).select_option("x")
    says(sim, "x on z, 1.")
    sim.get_by_role("button", name="Three").click()
    says(sim, "x on z, 3.")
    page.get_by_role("link", name="Two").click()
    says(sim, "x on z, 2.")
    assert "without your file" in use_tool(sim, "Embed").get_by_text("The link opens").inner_text()

    for leave in (
        page.get_by_role("link", name="digits"),
        sim.get_by_role("button", name="Digits"),
    ):
        leave.click()
        says(sim, "1 on 23, 1.")
        sim.get_by_role("button", name="Back to mine.txt").click()
        says(sim, "x on z, 2.")
        expect(sim.locator(".filename")).to_have_text("mine.txt")

    sim.get_by_label("Target", exact=True).select_option("z")
    says(sim, "z on x, 2.")
    bring(page, "pqr")
    says(sim, "p on qr, 2.")
    sim.get_by_label("q", exact=True).uncheck()
    sim.get_by_label("Target", exact=True).select_option("r")
    says(sim, "r on pq, 2.")  # no tick was left to keep


def test_a_later_menu_keeps_its_choice_for_as_long_as_that_is_offered(page, site):
    page.goto((site / "sims/columns.html").as_uri())
    sim = figure(page)
    target, weight = (sim.get_by_label(name, exact=True) for name in ("Target", "Weight"))
    bring(page, "wxyz")
    says(sim, "w on xyz")
    weight.select_option("y")
    target.select_option("x")
    says(sim, "x on wyz")
    expect(weight).to_have_value("y")
    target.select_option("y")  # on which the sim fails
    says(sim, "y on wxz")
    expect(weight).to_have_value("z")


def test_on_a_phone_old_menus_go_and_cancel_stays_in_view(new_page, site):
    page = new_page(viewport={"width": 375, "height": 560})
    page.goto((site / "sims/columns.html").as_uri())
    sim = figure(page)
    target, cancel = sim.locator("[name=target]"), sim.get_by_role("button", name="Cancel")
    expect(target).to_be_visible()
    bring(page, "endless!")
    expect(sim.locator(".sim-status")).to_contain_text("Computing 50%")
    expect(target).to_be_hidden()
    for top in (0, 500, 1200):
        page.evaluate("(top) => scrollTo({ top, behavior: 'instant' })", top)
        expect(cancel).to_be_in_viewport(ratio=1)
        expect(sim.locator(".sim-status progress")).to_be_in_viewport(ratio=1)
    cancel.click()
    says(sim, "a on bc, 1.")
    expect(target).to_have_value("a")
    expect(target).to_be_visible()
    expect(sim.get_by_role("button", name="Back to mine.txt")).to_be_visible()


def test_a_link_changes_only_what_it_names_while_a_file_is_in_use(page, site):
    page.goto((site / "chapters/first.html").as_uri())
    sim = figure(page)
    bring(page, "wxyz")
    sim.get_by_role("button", name="Three").click()
    says(sim, "w on xyz, 3.")
    page.get_by_role("link", name="plain").click()
    says(sim, "w on xyz, 3.")


def test_cancel_takes_back_a_step_but_not_the_choice_just_before_it(page, site):
    page.goto((site / "sims/stepped.html").as_uri())
    sim = figure(page)
    bring(page, "text")
    says(sim, "Looking at text, small.")
    both = """(sim) => {
      sim.querySelector("[name=large]").click();
      sim.querySelector(".next-step button").click();
    }"""
    sim.evaluate(both)
    expect(sim.locator(".sim-status")).to_contain_text("Computing 50%")
    sim.get_by_role("button", name="Cancel").click()
    says(sim, "Looking at text, large.")
    expect(sim.get_by_role("radio", name="Look")).to_be_checked()


def test_the_browser_asks_before_a_file_is_left_behind(page, site):
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    page.goto((site / "chapters/first.html").as_uri())
    page.get_by_role("link", name="Two").click()
    page.reload()
    page.get_by_role("link", name="Two").click()
    bring(page, "xyz")
    says(figure(page), "x on yz")
    with page.expect_event("dialog"):
        page.evaluate("location.reload()")
    says(figure(page), "x on yz")
    assert asked == ["beforeunload"]
