"""Source leads on from a sim's file to the book's modules that it uses, and to pycore."""

import gzip
import json

import pytest
from playwright.sync_api import expect
from support.sims import figure, use_tool

FILES = {
    "sims/slope.py": '''
        """A slope."""
        from lib.fitting import slope
        from pycore.sim import Sentence, Slider, View, sim

        @sim("Slope", caption="A slope.", controls=[Slider("alpha", "Penalty", 0, 1, 0.5)])
        def view(alpha):
            return View([Sentence(f"The slope is {slope(alpha):.2f}.")])
    ''',
    "lib/fitting.py": """
        import pycore
        from lib.rows import X, Y

        def slope(alpha):
            return pycore.fit(X, Y, alpha).coef[0]
    """,
    "lib/rows.py": "X, Y = [[0], [1], [2]], [0, 2, 5]  # <b>three rows</b>\n",
    "lib/private.py": "ANSWER = 'for the lecturer alone'\n",
    "chapters/01-first.md": """
        # First

        ```python build
        from lib.private import ANSWER
        ```

        !!! sim slope
    """,
}


@pytest.fixture(scope="module")
def site(build_book):
    return build_book(FILES)


@pytest.fixture(params=["hosted", "from disk"])
def drawer(request, page, host, site):
    root = host(site).url if request.param == "hosted" else f"{site.as_uri()}/"
    page.goto(f"{root}sims/slope.html")
    return use_tool(figure(page), "Source")


def shown(drawer):
    return drawer.get_by_role("tabpanel").locator(".cm-content")


def test_each_module_has_a_tab_and_an_edit_outlasts_a_look_at_them(drawer):
    tabs = drawer.get_by_role("tab")
    expect(tabs).to_have_text(["slope.py", "lib/fitting.py", "lib/rows.py", "pycore"])
    shown(drawer).press("ControlOrMeta+Home")
    drawer.page.keyboard.type("# mine\n")

    tabs.nth(1).click()
    expect(shown(drawer)).to_contain_text("def slope(alpha):")
    drawer.page.keyboard.press("ArrowRight")
    expect(shown(drawer)).to_contain_text("# <b>three rows</b>")
    shown(drawer).press("x")
    expect(shown(drawer)).to_have_text(FILES["lib/rows.py"].strip())

    tabs.first.click()
    expect(shown(drawer)).to_contain_text("# mine")


def test_pycore_opens_at_the_function_that_the_sim_calls(drawer):
    tab = drawer.get_by_role("tab", name="pycore")
    tab.evaluate("tab => tab.scrollIntoView({ behavior: 'instant' })")
    before = drawer.page.evaluate("scrollY")
    tab.click()
    expect(drawer.get_by_label("Go to")).to_have_value("pycore.fit")
    expect(drawer.locator(".cm-line", has_text="def fit_steps(")).to_be_in_viewport()
    assert drawer.page.evaluate("scrollY") == before
    drawer.get_by_label("Go to").select_option("pycore/rng.py")
    expect(drawer.get_by_role("status")).to_contain_text("pycore/rng.py")
    expect(drawer.locator(".cm-line", has_text="def fit_steps(")).to_have_count(0)


def test_a_module_that_only_the_build_uses_is_not_published(site):
    (texts,) = site.glob("sims/data/book-source.*.gz")
    sources = json.loads(gzip.decompress(texts.read_bytes()))
    assert sorted(sources) == ["lib/fitting.py", "lib/rows.py"]
