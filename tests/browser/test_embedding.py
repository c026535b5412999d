"""The snippets of docs/embedding.md, on a page of another origin."""

import re

import pytest
from playwright.sync_api import expect
from support.books import REPOSITORY
from support.starter import ask_python

PLAIN, FITTED = re.findall(
    r"```html\n(.*?)```", (REPOSITORY / "docs/embedding.md").read_text(), re.S
)
FITS = "() => Math.abs(document.documentElement.getBoundingClientRect().height - innerHeight) <= 1"


@pytest.fixture
def embed(page, watch, host, starter_site, tmp_path):
    """Opens a course page that holds some HTML, and gives the book's server."""
    watch.allow("woff2")  # a sandboxed frame gets fonts only from a host that sends CORS headers

    def open_with(html):
        book = host(starter_site)
        html = html.replace("https://example.org/book/", book.url)
        (tmp_path / "index.html").write_text(
            f'<!doctype html><link rel="icon" href="data:,">{html}'
        )
        page.goto(host(tmp_path).url)
        return book

    return open_with


def test_a_plain_frame_takes_its_state_and_downloads_only_its_sim(page, embed):
    page.emulate_media(color_scheme="dark")
    book = embed(PLAIN)
    frame = page.frames[1]
    expect(frame.locator(".view")).to_contain_text("after 6.93 minutes")
    expect(frame.locator("html")).to_have_attribute("data-theme", "light")
    frame.get_by_role("textbox", name="Cooling rate").fill("0.05")
    ask_python(frame)
    assert frame.evaluate("innerHeight") == 640
    assert frame.evaluate("navigator.serviceWorker.getRegistrations()") == []
    assert not [path for path in book.requests if re.search("chapters|sw.js|search|-rest", path)]


def test_a_sandboxed_frame_is_fitted_to_its_content(page, embed):
    embed(FITTED)
    frame = page.frames[1]
    assert frame.evaluate("origin") == "null"
    frame.wait_for_function(FITS)
    before = frame.evaluate("innerHeight")
    frame.get_by_role("button", name="Numbers").click()
    frame.wait_for_function(f"innerHeight > {before}")
    frame.wait_for_function(FITS)
    frame.get_by_role("button", name="Numbers").click()
    frame.wait_for_function(f"Math.abs(innerHeight - {before}) <= 1")
    frame.get_by_role("textbox", name="Cooling rate").fill("0.05")
    ask_python(frame)


@pytest.mark.parametrize(("snippet", "notes"), [(PLAIN, 0), (FITTED, 1)], ids=["plain", "sandbox"])
def test_only_a_sandboxed_frame_offers_another_way_to_download(page, embed, snippet, notes):
    book = embed(snippet)
    frame = page.frames[1]
    frame.get_by_role("button", name="Download").click()
    expect(frame.get_by_role("button", name="PNG")).to_be_visible()
    expect(frame.get_by_text(book.url + "sims/cooling.html?rate=0.1")).to_have_count(notes)


def test_the_script_may_come_late_and_heeds_only_the_frame(page, embed):
    frame = FITTED.partition("<script")[0]
    book = embed(frame + '<iframe srcdoc="another frame"></iframe>')
    page.add_script_tag(url=book.url + "embed.js")
    page.frames[1].wait_for_function(FITS)
    page.evaluate(
        "addEventListener('message', ({ data }) => { window.heard ||= data.height === 7 })"
    )
    page.frames[2].evaluate("parent.postMessage({ type: 'shrinkage:height', height: 7 }, '*')")
    page.wait_for_function("window.heard")
    assert page.evaluate(
        "[...document.querySelectorAll('iframe')].every((f) => f.clientHeight > 99)"
    )
