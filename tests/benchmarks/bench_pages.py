"""What the book's pages cost a reader: bytes, layout shift, frames from input to paint, memory."""

import gzip
import statistics

from bench_waiting import unnamed_state
from playwright.sync_api import sync_playwright
from support.books import REPOSITORY, build
from support.content import CHAPTER_NAMES, CONTENT, SIM_NAMES
from support.server import SUB_PATH, hosted
from support.sims import figure, keep_python_asleep, settled, wake_all

from site_builder.publish.chromium import launch_chromium

FRAME_MS = 1000 / 60
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 375, "height": 700}
FONT_DELAY_MS = 900  # longer than a page waits for them
SHIFTS = """window.shift = 0;
new PerformanceObserver((list) => {
  for (const entry of list.getEntries()) window.shift += entry.value;
}).observe({ type: "layout-shift", buffered: true });"""
# Input comes at the start of a frame, as a browser delivers a drag. The clock stops when the
# frame that holds the answer has been through style, layout and paint.
HELPERS = """
const frame = () => new Promise(requestAnimationFrame);
const afterPaint = () => new Promise((go) => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = go;
  port2.postMessage(0);
});
window.timed = async (root, act) => {
  await frame();
  const start = performance.now();
  act();
  for (let turn = 0; turn < 20; turn++) await null;
  while (root.dataset.state === "busy") await frame();
  await afterPaint();
  return performance.now() - start;
};
window.send = (input, property, value) => {
  input[property] = value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
};
window.slideTo = (track, share) =>
  send(track, "value", +track.min + share * (track.max - track.min));
"""
DRAG = """async (root) => {
  const track = root.querySelector("[type=range]"), times = [];
  for (let step = 0; track && step <= 40; step++) {
    times.push(await timed(root, () => slideTo(track, step / 40)));
  }
  return times;
}"""
OTHER_CONTROLS = """async (root) => {
  const all = (selector) => [...root.querySelectorAll(`.other-controls ${selector}`)];
  const controls = [
    ...all("[type=range]").map((track) => (k) => slideTo(track, 0.3 + 0.2 * k)),
    ...all("select").map((menu) => (k) => send(menu, "selectedIndex", (k + 1) % menu.length)),
    ...all("[data-steps]").map((button) => () => button.click()),
    ...all("[type=checkbox]").slice(0, 1).map((box) => () => box.click()),
  ];
  const times = [];
  for (const use of controls) {
    for (const k of [0, 1, 2]) times.push(await timed(root, () => use(k)));
    await timed(root, () => root.querySelector("[data-tool=reset]").click());
  }
  return times;
}"""
TENTH_OF_THE_WORK = """async (root) => {
  const [main, second] = root.querySelectorAll("[type=range]");
  for (let step = 0; step < 200; step++) await timed(root, () => slideTo(main, (step % 50) / 49));
  for (let step = 1; step <= 20; step++) {
    await timed(root, () => {
      slideTo(second, step / 21);
      root.querySelector("[data-steps]").click();
    });
  }
  await timed(root, () => root.querySelector("[data-tool=reset]").click());
}"""

PYTHON_BYTES = """() =>
  shrinkagePython.run("pyodide.code:eval_code", {
    source: "import pyodide_js; pyodide_js._module.HEAP8.length",
  })"""


def kilobytes_of(browser, server, site, path):
    """The page with all that it asks for before Python, gzipped; and its font files."""
    server.requests.clear()
    with browser.new_context(viewport=DESKTOP) as context:
        page = context.new_page()
        page.goto(f"{server.url}{path}.html")
        wake_all(page)
        page.wait_for_load_state("networkidle")
    names = {request.removeprefix(SUB_PATH) for request in server.requests}
    files = [site / name for name in names if not name.startswith("runtime/")]
    fonts = sum(file.stat().st_size for file in files if file.suffix == ".woff2")
    rest = sum(len(gzip.compress(f.read_bytes(), 6)) for f in files if f.suffix != ".woff2")
    return rest / 1000, fonts / 1000


def report_bytes(browser, server, site):
    for folder, names, typical, limit in (
        ("sims", SIM_NAMES, "ridge-vs-lasso", 200),
        ("chapters", CHAPTER_NAMES, "ridge", 250),
    ):
        sizes = {name: kilobytes_of(browser, server, site, f"{folder}/{name}") for name in names}
        pages, fonts = zip(*sizes.values(), strict=True)
        print(f"{folder} before Python: median {statistics.median(pages):.0f} KB gzip", end=" ")
        print(f"(at most {limit}), and up to {max(fonts):.0f} KB of fonts (at most 200)")
        for name, (size, font_size) in sizes.items():
            if name == typical or size > limit:
                print(f"  {name}: {size:.0f} KB, and {font_size:.0f} KB of fonts")


def shift_of(browser, url, viewport):
    """Fonts arrive late, as over a network, and the reader scrolls through once they are there."""
    with browser.new_context(viewport=viewport) as context:
        page, held = context.new_page(), []
        page.add_init_script(SHIFTS)
        page.route("**/*.woff2", lambda route: held.append(route))
        page.goto(url, wait_until="domcontentloaded")
        page.wait_for_timeout(FONT_DELAY_MS)
        page.route("**/*.woff2", lambda route: route.continue_())
        for route in held:
            route.continue_()
        page.evaluate("document.fonts.ready")
        page.wait_for_timeout(100)
        wake_all(page)
        page.wait_for_timeout(200)
        return page.evaluate("shift")


def report_shift(browser, server):
    shifts = {
        f"{name} at {viewport['width']} px": shift_of(
            browser, f"{server.url}chapters/{name}.html", viewport
        )
        for viewport in (DESKTOP, PHONE)
        for name in CHAPTER_NAMES
    }
    worst, middle = max(shifts, key=shifts.get), statistics.median(shifts.values())
    print(f"Layout shift: worst {shifts[worst]:.4f} ({worst}), median {middle:.4f} (at most 0.01)")


def in_frames(times, share):
    return sorted(times)[round(share * (len(times) - 1))] / FRAME_MS


def report_frames(browser, server, site):
    drags, others = {}, {}
    for name in SIM_NAMES:
        with browser.new_context(viewport={"width": 1280, "height": 1100}) as context:
            page = context.new_page()
            page.add_init_script(HELPERS)
            # Python starts only for a reader who needs it.
            page.goto(server.url + unnamed_state(site, f"sims/{name}.html", new_sample=False))
            sim = settled(figure(page))
            sim.locator("[data-tool=reset]").click()
            settled(sim)
            drags[name] = sim.evaluate(DRAG)
            sim.locator("[data-tool=reset]").click()
            others[name] = settled(sim).evaluate(OTHER_CONTROLS)
    for title, times, limits in (
        ("Dragging the main slider", drags, "median 1, 95th percentile 2"),
        ("Other controls", others, "median 6"),
    ):
        times = {name: each for name, each in times.items() if each}
        pooled = [time for each in times.values() for time in each]
        overall = f"median {in_frames(pooled, 0.5):.2f}, 95th {in_frames(pooled, 0.95):.2f}"
        print(f"{title}, in frames: {overall} (at most {limits}). The slowest sims:")
        for name in sorted(times, key=lambda name: -in_frames(times[name], 0.5))[:8]:
            median, tail = (in_frames(times[name], share) for share in (0.5, 0.95))
            print(f"  {name}: median {median:.2f}, 95th {tail:.2f}")


def live_bytes(page):
    """The page's scripts, elements and buffers, once its garbage has gone."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("HeapProfiler.collectGarbage")
    heap = devtools.send("Runtime.getHeapUsage")
    return heap["usedSize"] + heap["embedderHeapUsedSize"] + heap["backingStorageSize"]


def report_memory(browser, server):
    with browser.new_context(viewport=DESKTOP) as context:
        page = context.new_page()
        keep_python_asleep(page)
        page.add_init_script(HELPERS)
        page.goto(f"{server.url}sims/path-lab.html")
        sizes = []
        for tenth in range(10):
            figure(page).evaluate(TENTH_OF_THE_WORK)
            if tenth in (0, 9):
                sizes.append((live_bytes(page), page.evaluate(PYTHON_BYTES)))
    print("Memory after 2,000 moves and 200 refits, against the first tenth (at most +10%):")
    for name, first, last in zip(("The page", "Python's heap"), *sizes, strict=True):
        print(f"  {name}: {last / first - 1:+.1%} ({first / 1e6:.1f} MB to {last / 1e6:.1f} MB)")


def main():
    site = build(CONTENT, REPOSITORY / "build/site")
    with hosted(site) as server, sync_playwright() as driver, launch_chromium(driver) as browser:
        report_bytes(browser, server, site)
        report_shift(browser, server)
        report_frames(browser, server, site)
        report_memory(browser, server)


if __name__ == "__main__":
    main()
