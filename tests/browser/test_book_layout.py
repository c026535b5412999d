"""The real book is seen before it is read: on a laptop, on a phone, in a frame and on a wall."""

import re
import statistics

import pytest
from support.content import NUMBERED_CHAPTERS, SIM_NAMES
from support.sims import figure, keep_python_asleep, use_tool, wake_all

SCREENS = ({"width": 1280, "height": 720}, {"width": 375, "height": 667})
NEXT_FRAMES = "new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))"
OPENING = """(sim) => {
  const box = (selector) => sim.querySelector(selector).getBoundingClientRect();
  const { top } = sim.getBoundingClientRect(), chart = box(".plot"), slider = box("[type=range]");
  const tables = [...sim.querySelectorAll(".view .scroll:has(table)")];
  return {
    starts: chart.top - top,
    ends: Math.max(chart.bottom, slider.bottom) - top,
    sideways: Math.max(0, ...tables.map((table) => table.scrollWidth - table.clientWidth)),
  };
}"""
LABEL_HEIGHTS = "(labels) => labels.map((label) => label.getBoundingClientRect().height)"
HIDDEN = "(box) => [box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth]"
TOO_WIDE = """async (formulas) => {
  await document.fonts.ready;
  const wide = formulas.filter((one) => one.scrollWidth > one.clientWidth + 2);
  return wide.map((one) => one.querySelector("annotation").textContent);
}"""


@pytest.mark.parametrize("name", SIM_NAMES)
def test_a_sim_opens_on_its_picture_fills_a_wall_and_fits_a_frame(new_page, book_url, name):
    page = new_page(folded=True, reduced_motion="reduce")
    keep_python_asleep(page)
    page.goto(f"{book_url}sims/{name}.html")
    wake_all(page)
    sim = figure(page, name)
    for screen in SCREENS:
        page.set_viewport_size(screen)
        page.evaluate(NEXT_FRAMES)
        seen = sim.evaluate(OPENING)
        assert seen["starts"] <= 130 and seen["ends"] <= screen["height"], (screen, seen)
        assert seen["sideways"] == 0, screen

    page.set_viewport_size({"width": 1920, "height": 1080})
    snippet = use_tool(sim, "Embed").locator(".snippet").inner_text()
    use_tool(sim, "Full screen")
    page.locator(".deck").wait_for()
    page.evaluate(NEXT_FRAMES)
    assert statistics.median(sim.locator(".plot text").evaluate_all(LABEL_HEIGHTS)) >= 24
    assert page.locator(".slide-sheet").evaluate(HIDDEN) == [0, 0]

    page.keyboard.press("Escape")
    page.set_content(f'<div style="width: 700px">{snippet}</div>')
    frame = page.frame_locator("iframe")
    frame.locator("[data-state=ready]").wait_for()
    frame.locator(".plot.wide").first.wait_for(state="detached")
    assert frame.locator("html").evaluate(HIDDEN) == [0, 0], re.search(r'height="\d+"', snippet)


@pytest.mark.parametrize("name", NUMBERED_CHAPTERS)
def test_no_formula_scrolls_sideways_on_a_phone(new_page, book_url, name):
    page = new_page(java_script_enabled=False, viewport=SCREENS[1])
    page.goto(f"{book_url}chapters/{name}.html")
    page.locator("article details").evaluate_all("(folds) => folds.map((fold) => fold.open = true)")
    assert page.locator(".equation-body").evaluate_all(TOO_WIDE) == []


def test_a_press_among_crowded_handles_takes_the_nearest(new_page, book_url):
    page = new_page(viewport=SCREENS[1], folded=True)
    keep_python_asleep(page)
    page.goto(f"{book_url}sims/penalized-spline.html")
    handles = figure(page).locator(".handle")
    handles.first.wait_for()
    for handle in handles.all():
        box = handle.bounding_box()
        centre = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.mouse.click(*centre)
        assert handle.get_attribute("data-held") == ""
        page.mouse.click(*centre)


@pytest.mark.parametrize("name", ["ridge", "choosing", "double-descent"])
def test_fonts_that_come_late_do_not_move_a_phones_first_screen(new_page, book_url, name):
    tops = []
    for is_late in (False, True):
        page = new_page(viewport=SCREENS[1])
        keep_python_asleep(page)
        if is_late:
            page.route("**/*.woff2", lambda route: None)  # never answered
        page.goto(f"{book_url}chapters/{name}.html", wait_until="domcontentloaded")
        page.wait_for_function("getComputedStyle(document.body).opacity === '1'")
        tops.append([page.locator(part).bounding_box()["y"] for part in ("h1", ".sections + *")])
    assert tops[1] == pytest.approx(tops[0], abs=1)
