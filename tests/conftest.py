"""Fixtures for every test: books to build, a host to serve them, and a watched browser page."""

import os
from contextlib import ExitStack

import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright
from support.books import REPOSITORY, SMALLEST_BOOK, build, shrinkage, write_files
from support.content import sims_of_the_book
from support.server import SUB_PATH, hosted
from support.sims import UNFOLD_SETTINGS
from support.tiny import TinyBook
from support.watch import Watch

from site_builder.core.catalogue import english
from site_builder.core.strings import activate
from site_builder.publish.chromium import launch_chromium
from site_builder.stage.steps import ensure_assets

# Generous, because Python may be starting on a machine that is busy with other tests.
BROWSER_TIMEOUT_MS = 60_000
expect.set_options(timeout=BROWSER_TIMEOUT_MS)


SLOW_FIXTURES = {"playwright", "book_site", "installed"}


def pytest_collection_modifyitems(items):
    for item in items:
        is_in_browser = REPOSITORY / "tests/browser" in item.path.parents
        is_extra = any(map(item.get_closest_marker, ("peers", "distribution")))
        if is_in_browser or is_extra or SLOW_FIXTURES & {*item.fixturenames}:
            item.add_marker("slow")


@pytest.fixture(scope="session", autouse=True)
def _assets():
    ensure_assets()


@pytest.fixture(scope="session")
def once_per_run(tmp_path_factory):
    """`once_per_run(name, make)` gives a folder that `make(folder)` filled, in one process only."""
    shared = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        shared = shared.parent

    def get(name, make):
        folder, failure = shared / name, shared / f"{name}.failed"
        with FileLock(shared / f"{name}.lock"):
            if failure.exists():
                pytest.fail(failure.read_text(), pytrace=False)
            if not folder.exists():
                folder.mkdir()
                try:
                    make(folder)
                except Exception as error:
                    failure.write_text(f"Making {name} failed: {error}")
                    raise
        return folder

    return get


@pytest.fixture(scope="session")
def book_site(once_per_run):
    """The folder of the real book's site. Do not change it."""
    # In a lasting place, so that a later run of the tests finds its cache.
    site = REPOSITORY / "build/tested/site"
    once_per_run("book", lambda _: build(REPOSITORY / "content", site))
    return site


@pytest.fixture(scope="module")
def book_sim(tmp_path_factory):
    """`book_sim(name)` loads one of the real book's sims, to run on CPython."""
    with sims_of_the_book(tmp_path_factory.getbasetemp() / "cache") as load:
        yield load


@pytest.fixture(scope="session")
def book_url(book_site):
    """The real book's address, under a sub-path and ending in a slash."""
    with hosted(book_site) as server:
        yield server.url


@pytest.fixture(scope="session")
def starter_site(once_per_run):
    """The site of the small book that `shrinkage new` writes. Do not change it."""

    def make(folder):
        shrinkage("new", folder / "book", check=True)
        build(folder / "book", folder / "site")

    return once_per_run("starter", make) / "site"


@pytest.fixture(scope="session")
def build_book(tmp_path_factory):
    """`build_book({path: text})` builds the smallest book plus those files, and gives its site.

    The book itself is at `site.parent / "book"`.
    """

    def build_files(files=None):
        folder = tmp_path_factory.mktemp("tiny")
        return build(write_files(folder / "book", SMALLEST_BOOK | (files or {})), folder / "site")

    return build_files


@pytest.fixture
def host():
    """`host(folder).url` serves a folder under a sub-path. Each call is another origin."""
    with ExitStack() as servers:
        yield lambda folder, sub_path=SUB_PATH: servers.enter_context(hosted(folder, sub_path))


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright):
    with launch_chromium(playwright) as chromium:
        yield chromium


@pytest.fixture
def _contexts():
    """The test's browser contexts and their watches. A fault in any of them fails the test."""
    watches = {}
    yield watches
    faults = [fault for watch in watches.values() for fault in watch.faults()]
    for context in watches:
        context.close()
    assert not faults


@pytest.fixture
def new_page(browser, _contexts):
    """`new_page(allow=None, **context_options)` gives a watched page in a fresh context.

    Its sims' settings are open, unless it is `folded` as a reader first finds it.
    """

    def open_page(allow=None, folded=False, **options):
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 800}} | options)
        context.set_default_timeout(BROWSER_TIMEOUT_MS)
        if not folded:
            context.add_init_script(UNFOLD_SETTINGS)
        _contexts[context] = Watch(context)
        if allow:
            _contexts[context].allow(allow)
        return context.new_page()

    return open_page


@pytest.fixture
def page(new_page):
    """Fails the test on a console error, an uncaught exception or a request to another host."""
    return new_page()


@pytest.fixture
def watch(page, _contexts):
    """`watch.allow(pattern)` expects console errors on `page`."""
    return _contexts[page.context]


@pytest.fixture
def tiny(tmp_path):
    """A tiny book to change and build again and again, in this process."""
    return TinyBook(tmp_path)


@pytest.fixture(autouse=True)
def _back_to_english():
    """A process speaks the language of the last book that it built."""
    yield
    activate(english())
