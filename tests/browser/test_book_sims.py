"""Every sim of the real book, driven through both ends of every control and every menu entry.

Each landmark, shortcut and preset is pressed too, and must do what its label says.
"""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from support.content import SIM_NAMES
from support.promises import PROMISES, Now
from support.sims import figure, settled, slide, type_value

from pycore.sim import Sentence, Slider
from site_builder.sims.precompute import NEW_SAMPLES

UNSOUND = re.compile(r"\b(NaN|nan|inf|Infinity|undefined|null|None)\b|@@")
BUTTONS = ".landmarks button, .presets [data-sets]"
# The address follows the controls after a pause, which a test's clock need not keep.
NO_PAUSE = "let now = 0; performance.now = () => (now += 1e4);"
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
    for button in controls.locator("[data-steps]").all():
        button.evaluate("(button) => button.click()")
        yield button.inner_text()
    yield None
    for handle in sim.locator(".handle").all()[:2]:
        handle.press("Shift+ArrowUp")
        yield "a handle moved"


def state_of(page, sim):
    query = parse_qsl(urlsplit(page.evaluate("location.href")).query, keep_blank_values=True)
    return {name: sim.control(name).parse(text) for name, text in query}


def digits(text):
    return re.findall(
        r"\d", text.translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉", "0123456789" * 2))
    )


def type_between_stops(root, slider):
    first, second = slider.grid()[-2:]
    type_value(root, slider.name, f"{0.4 * first + 0.6 * second:.{0 if slider.whole else 5}f}")


def start_from(source, root, sim):
    root.locator("[data-tool=reset]").evaluate("(button) => button.click()")
    settled(root)
    if source == "precomputed":
        slide(root.locator("[type=range]").first, "max")
    elif not sim.main.whole:
        type_between_stops(root, sim.main)
    # A whole slider may stop at every number, so another control must leave the frames.
    elif (samples := root.locator("[data-steps]")).count():
        for _ in range(NEW_SAMPLES + 1):
            samples.first.click()
    else:
        type_between_stops(root, [c for c in sim.controls if isinstance(c, Slider)][1])
    settled(root, source)


def sources_to_try(sim, label):
    if sim.main.snaps and len(sim.precompute) == len(sim.controls) - 1:
        return ["precomputed"]  # every state is stored
    # A preset is the same on every view. The others come with the view, stored or live.
    return ["python"] if label in sim.presets else ["precomputed", "python"]


def press_every_button(page, root, sim, promises):
    start_from("precomputed", root, sim)
    assert sorted(root.locator(BUTTONS).all_text_contents()) == sorted(promises)
    for label, promise in promises.items():
        for source in sources_to_try(sim, label):
            start_from(source, root, sim)
            before = state_of(page, sim)
            root.locator(BUTTONS).and_(root.get_by_text(label, exact=True)).dispatch_event("click")
            check(root, label)
            now = Now(sim, state_of(page, sim))
            assert promise(now), (label, source)
            said = [panel.text for panel in now.view.panels if isinstance(panel, Sentence)]
            shown = root.locator(".sentence-panel .panel-body").all_text_contents()
            assert digits(" ".join(shown)) == digits(" ".join(said)), (label, source)
            if label not in sim.presets:
                before.pop(sim.main.name, None)
                assert before.items() <= now.state.items(), (label, source)


@pytest.mark.parametrize("name", SIM_NAMES)
def test_every_control_gives_a_sound_view_and_keeps_its_promise(page, book_url, book_sim, name):
    page.add_init_script(NO_PAUSE)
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
    press_every_button(page, sim, book_sim(name), PROMISES.get(name, {}))
