"""The real book's excerpts and links, on a laptop and on a phone, with no help from Python."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect
from support.content import CHAPTER_NAMES, NUMBERED_CHAPTERS, SIM_NAMES
from support.screens import PHONE, SCREENS, at_rest, press, scroll_by_hand
from support.sims import figure, keep_python_asleep, settled

UNFOLD = """() => {
  const all = (selector) => document.querySelectorAll(selector);
  for (const fold of all("article details:not(.more-controls)")) fold.open = true;
  for (const prediction of all("[data-kind=predict]")) prediction.classList.add("done");
}"""
# Moves each excerpt's control both ways, and notes what it shows in each state.
TRY_EXCERPTS = """async (steps) => {
  const frame = () => new Promise(requestAnimationFrame);
  const found = [];
  for (const step of steps) {
    const sim = step.querySelector(".excerpt");
    step.scrollIntoView({ behavior: "instant" });
    while (sim.querySelector(".plot.static")) await frame();
    const looks = [];
    const look = async () => {
      while (sim.dataset.state === "busy") await frame();
      const boxes = [...sim.querySelectorAll(".scroll")];
      const wide = boxes.some((box) => box.scrollWidth > box.clientWidth + 2);
      const { source, state } = sim.dataset, html = sim.querySelector(".view").innerHTML;
      looks.push({ height: step.offsetHeight, wide, html, source: `${state} ${source}` });
    };
    await look();
    const input = sim.querySelector("[type=range], select, [type=checkbox], [data-steps]");
    const values = input?.type === "range" ? [input.min, input.max] : [...(input?.options ?? [])];
    for (const value of values) {
      input.value = value.value ?? value;
      input.dispatchEvent(new Event("input", { bubbles: true }));
      await look();
    }
    if (input && !values.length) input.click(), await look();
    found.push({
      words: step.textContent.trim().slice(0, 50),
      height: Math.max(...looks.map(({ height }) => height)),
      wide: looks.some(({ wide }) => wide),
      moves: new Set(looks.map(({ html }) => html)).size > 1 || !!sim.querySelector(".handle"),
      sources: [...new Set(looks.map(({ source }) => source))],
    });
  }
  return found;
}"""
VALUES = """(sim) => Object.fromEntries([...sim.querySelectorAll(".sim-controls [name]")]
  .filter(({ type }) => type !== "range")
  .filter(({ type, checked }) => !["checkbox", "radio"].includes(type) || checked)
  .reduce((all, { name, value }) => {
    const key = name.replace(/-typed$/, ""), text = value.replace("−", "-") || "1";
    return all.set(key, all.has(key) ? `${all.get(key)},${text}` : text);
  }, new Map()))"""
TOGETHER = """(sim) => {
  const parts = [".main-control", ".plot", ".sentence-panel p"].map((at) => sim.querySelector(at));
  const boxes = parts.filter(Boolean).map((part) => part.getBoundingClientRect());
  return Math.max(...boxes.map(({ bottom }) => bottom)) - sim.getBoundingClientRect().top;
}"""


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("name", NUMBERED_CHAPTERS)
def test_every_excerpt_moves_and_fits_a_screen_with_its_words(new_page, book_url, name, screen):
    page = new_page(folded=True, **SCREENS[screen])
    keep_python_asleep(page)
    page.goto(f"{book_url}chapters/{name}.html")
    page.evaluate(UNFOLD)
    found = page.locator(".tour-step, .passage, .sketch:has(.excerpt)").evaluate_all(TRY_EXCERPTS)
    assert found
    assert [each for each in found if each["height"] > page.viewport_size["height"]] == []
    assert [each for each in found if each["wide"] or not each["moves"]] == []
    assert [each for each in found if each["sources"] != ["ready precomputed"]] == []


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("name", CHAPTER_NAMES)
def test_every_link_needs_no_python_and_outlasts_scrolling(
    new_page, book_url, book_sim, name, screen
):
    page, address = new_page(folded=True, **SCREENS[screen]), f"{book_url}chapters/{name}.html"
    keep_python_asleep(page)
    page.goto(address)
    links = page.locator("article a[data-sim-link][href*='?']").all()
    # Each link is a page load, so the screens take turns after the first.
    for link in links[:1] + links[1 + [*SCREENS].index(screen) :: len(SCREENS)]:
        page.goto(address)
        page.evaluate(UNFOLD)
        sim, href = book_sim(link.get_attribute("data-sim-link")), link.get_attribute("href")
        root = figure(page, link.get_attribute("data-sim-link"))
        is_here = root.count() > 0
        press(link)
        if not is_here:
            page.wait_for_url("**/sims/**")
        settled(root, "precomputed")
        at_rest(page)
        expect(root.locator(".plot, .note-panel").first, href).to_be_in_viewport()
        moved = [scroll_by_hand(page, pixels) for pixels in (-500, 500, 500)]
        assert any(moved) or not is_here, href
        shown = settled(root, "precomputed").evaluate(VALUES)
        for control, text in parse_qsl(urlsplit(href).query):
            now, linked = (sim.control(control).parse(t) for t in (shown.get(control, "0"), text))
            assert now == (pytest.approx(linked, 1e-5) if isinstance(linked, float) else linked), (
                href
            )
        # Gliding to a figure takes a second, so only a chapter's first link does.
        page.emulate_media(reduced_motion="reduce")


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("name", ["your-data", "double-descent"])
def test_settings_unfold_downwards_where_a_link_leaves_a_sim(new_page, book_url, name, screen):
    page = new_page(folded=True, reduced_motion="reduce", **SCREENS[screen])
    page.goto(f"{book_url}chapters/{name}.html")
    sim = figure(page, name)
    sim.evaluate("(sim) => sim.scrollIntoView()")
    place = at_rest(settled(sim).page)
    press(sim.locator(".more-controls > summary"))
    expect(sim.locator(".other-controls")).to_be_visible()
    assert at_rest(page) == place


@pytest.mark.parametrize("name", SIM_NAMES)
def test_a_sim_fits_a_phone_and_its_buttons_need_no_python(new_page, book_url, name):
    page = new_page(folded=True, **PHONE)
    keep_python_asleep(page)
    page.goto(f"{book_url}sims/{name}.html")
    sim = figure(page, name)
    sim.locator(".plot.wide").first.wait_for(state="detached")
    assert sim.evaluate(TOGETHER) <= page.viewport_size["height"]
    buttons = sim.locator(".sim-controls :is([data-sets], [data-steps])")
    for button in buttons.all():
        for _ in range(3 if button.get_attribute("data-steps") else 1):
            label = button.text_content()
            button.dispatch_event("click")
            assert settled(sim).get_attribute("data-source") == "precomputed", label
        sim.locator("[data-tool=reset]").dispatch_event("click")
        settled(sim)
