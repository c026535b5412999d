"""Every sim of the real book, driven through both ends of every control and every menu entry."""

import re

import pytest
from support.content import SIM_NAMES
from support.sims import figure, settled, slide

UNSOUND = re.compile(r"\b(NaN|nan|inf|Infinity|undefined|null|None)\b|@@")
# A drawing is blank if nothing but its axes is there.
BLANK_PANELS = """(view) => [...view.children].filter((panel) => {
  const plot = panel.querySelector(".plot");
  const marks = [...panel.querySelectorAll(".plot path[d]:not(.axis *)")];
  return plot ? !marks.some((path) => path.getAttribute("d")) : !panel.textContent.trim();
}).length"""


def check(sim, step):
    view = settled(sim).locator(".view")
    assert view.evaluate("(view) => view.children.length") > 0, step
    assert view.evaluate(BLANK_PANELS) == 0, step
    assert not UNSOUND.search(view.inner_html().replace(">None<", "")), step


def moves(sim):
    """Each way to use one control. Its effect is undone before the next control's turn."""
    controls = sim.locator(".sim-controls")
    for track in controls.locator("[type=range]").all():
        for end in ("min", "max"):
            slide(track, end)
            yield f"{track.get_attribute('name')} at its {end}"
        yield None
    for menu in controls.locator("select").all():
        for index in range(menu.locator("option").count()):
            menu.select_option(index=index)
            yield f"{menu.get_attribute('name')} entry {index}"
        yield None
    for box in controls.locator("[type=checkbox]").all():
        box.evaluate("(box) => box.click()")
        yield f"{box.get_attribute('name')} {box.get_attribute('value')} switched"
    yield None
    for button in controls.locator("[data-steps], .presets > button").all():
        button.evaluate("(button) => button.click()")
        yield button.inner_text()
    yield None
    for handle in sim.locator(".handle").all()[:2]:
        handle.press("Shift+ArrowUp")
        yield "a handle moved"


@pytest.mark.parametrize("name", SIM_NAMES)
def test_every_control_gives_a_sound_view(page, book_url, name):
    page.goto(f"{book_url}sims/{name}.html")
    sim = figure(page, name)
    sim.locator(".plot.wide").first.wait_for(state="detached")
    check(sim, "the defaults")
    for step in moves(sim):
        if step:
            check(sim, step)
        else:
            sim.locator("[data-tool=reset]").evaluate("(button) => button.click()")
            settled(sim, "precomputed")
