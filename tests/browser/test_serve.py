"""`shrinkage serve`, as an author uses it."""

import re
import signal
import subprocess
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from support.books import SHRINKAGE, SMALLEST_BOOK, shrinkage, write_files

CHAPTER = "chapters/01-first.md"
LONG = "# First\n\n" + "A paragraph.\n\n" * 200
ENDLESS = "```python build\nx = 1\nwhile True: pass\n```"


@pytest.fixture
def serve(tmp_path):
    """Serves the smallest book with a given chapter, and gives its address."""
    started = []

    def start(chapter):
        write_files(tmp_path, SMALLEST_BOOK | {CHAPTER: chapter})
        command = [SHRINKAGE, "serve", "--port", "0"]
        started.append(subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True))
        return next(m[0] for line in started[0].stdout if (m := re.search(r"http://\S+", line)))

    yield start
    started[0].send_signal(signal.SIGINT)
    started[0].communicate(timeout=30)
    assert started[0].returncode == 0


def test_edits_reload_in_place_and_mistakes_are_survived(page, serve, tmp_path):
    page.goto(serve(LONG) + "chapters/first.html")
    page.evaluate("document.fonts.ready.then(() => scrollTo(0, 2000))")
    write_files(tmp_path, {CHAPTER: LONG + r"$\nonsense$ [a](<b>.md)"})
    expect(page.locator("#build-errors")).to_contain_text("chapters/01-first.md:403: bad formula")
    expect(page.locator("main")).to_contain_text("A paragraph.")

    write_files(tmp_path, {CHAPTER: LONG + "Mended."})
    expect(page.locator("main")).to_contain_text("Mended.")
    expect(page.locator("#build-errors")).to_have_count(0)
    page.wait_for_function("Math.abs(scrollY - 2000) < 10")
    assert not (tmp_path / "build/site").exists()


def test_a_book_that_has_never_built_shows_why(page, serve, tmp_path):
    page.goto(serve("# First\n\n!!! sim absent"))
    expect(page.locator("#build-errors")).to_contain_text("unknown sim 'absent'")
    write_files(tmp_path, SMALLEST_BOOK)
    expect(page.locator("h1")).to_have_text("Tiny")


def test_mending_an_endless_loop_needs_no_restart(page, serve, tmp_path):
    page.goto(serve(LONG) + "chapters/first.html")
    write_files(tmp_path, {CHAPTER: ENDLESS})
    expect(page.locator("#build-errors")).to_contain_text("01-first.md:3: still running")
    write_files(tmp_path, {CHAPTER: "Mended."})
    expect(page.locator("main")).to_contain_text("Mended.")
    expect(page.locator("#build-errors")).to_have_count(0)


def test_a_first_build_that_is_stuck_shows_where(page, serve, tmp_path):
    page.goto(serve(ENDLESS))
    expect(page.locator("#build-errors")).to_contain_text("01-first.md:3: still running")
    write_files(tmp_path, SMALLEST_BOOK)
    expect(page.locator("h1")).to_have_text("Tiny")


def test_a_missing_page_leads_home(page, serve, watch):
    watch.allow("404")
    home = serve(LONG)
    page.goto(home + "chapters/no/such.html")
    page.get_by_role("link", name="Go to the start").click()
    expect(page).to_have_url(home)


def test_only_the_site_is_served_and_only_to_this_machine(serve, tmp_path):
    address = urlsplit(serve(LONG))
    assert address.hostname == "127.0.0.1"

    def status(path, **headers):
        connection = HTTPConnection(address.hostname, address.port)
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status

    assert status("/sims/") == 200
    assert status("/../book.toml") == 404
    assert status("/", Host="example.org") == 403
    second = shrinkage("serve", "--port", str(address.port), cwd=tmp_path)
    assert (second.returncode, "is in use" in second.stderr) == (1, True)
