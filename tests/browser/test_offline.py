"""Saving the book, updating the saved copy, and the zip."""

import shutil
import zipfile

import pytest
from playwright.sync_api import expect
from support.books import build
from support.starter import ask_python, chapter_of

OWN_CACHES = "caches.keys()"


@pytest.fixture(scope="module")
def second_edition(starter_site, tmp_path_factory):
    """The starter book again, with new words in its chapter and a new sentence in its sim."""
    folder = shutil.copytree(starter_site.parent, tmp_path_factory.mktemp("second") / "copy")
    with next(folder.glob("book/chapters/*.md")).open("a") as chapter:
        chapter.write("\nWords of the second edition.\n")
    sim = folder / "book/sims/cooling.py"
    sim.write_text(sim.read_text().replace("The tea is cool", "The coffee is cool"))
    return build(folder / "book", folder / "site")


def save(page, url):
    page.goto(url + "index.html")
    page.get_by_role("button", name="Save for offline").click()
    expect(page.locator("[data-offline]")).to_have_attribute("data-offline", "saved")


def test_a_saved_book_answers_in_a_chapter_never_visited(page, watch, host, starter_site):
    watch.allow("ERR_CONNECTION_REFUSED|fetching the script")  # the look for a new edition
    server = host(starter_site)
    page.goto(server.url + "index.html")
    page.locator("[data-offline]").scroll_into_view_if_needed()
    expect(page.locator(".offline-size")).to_contain_text("MB")
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
    save(page, server.url)
    assert page.locator("[data-offline] progress").evaluate("bar => bar.value") == 1
    assert not [path for path in server.requests if path.endswith((".wasm.js", "tea.zip"))]

    server.stop()
    page.goto(server.url + chapter_of(starter_site) + "?from=home")
    expect(page.locator("main .katex").first).to_be_visible()
    ask_python(page)
    page.goto(server.url)
    expect(page.locator("h1")).to_contain_text("A cup of tea")


def test_a_new_edition_arrives_whole_and_spares_other_books(
    page, host, starter_site, second_edition
):
    server = host(starter_site)
    server.mounts = {"/course/book/nested/": starter_site} | server.mounts
    save(page, server.url)
    save(page, server.url + "nested/")
    page.evaluate("caches.open('another site').then(() => {})")
    first, *others = page.evaluate(OWN_CACHES)

    server.mounts["/course/book/"] = second_edition
    server.requests.clear()
    page.goto(server.url + chapter_of(starter_site))
    expect(page.locator(".new-edition")).to_be_visible()
    assert not [path for path in server.requests if path.endswith(".wasm")]
    # The open page is still wholly the first edition, whose code the host no longer has.
    expect(page.locator("main")).not_to_contain_text("second edition")
    page.evaluate("shrinkagePython.stop()")
    ask_python(page)

    with page.expect_navigation():
        page.get_by_role("button", name="Reload").click()
    expect(page.locator("main")).to_contain_text("second edition")
    ask_python(page, drink="coffee")
    page.reload()
    for _ in range(100):
        if first not in (names := page.evaluate(OWN_CACHES)):
            break
        page.wait_for_timeout(100)
    assert names[:-1] == others


def test_a_half_deployed_edition_is_not_taken(
    page, watch, host, starter_site, second_edition, tmp_path
):
    watch.allow("being updated")
    server, chapter = host(starter_site), chapter_of(starter_site)
    save(page, server.url)
    half = shutil.copytree(second_edition, tmp_path / "half")
    shutil.copy(starter_site / "sims/cooling.html", half / "sims/cooling.html")
    server.mounts["/course/book/"] = half
    state = page.evaluate("""async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      await new Promise((changed) => { installing.onstatechange = changed; });
      return installing.state;
    }""")
    assert state == "redundant"
    page.goto(server.url + chapter)
    expect(page.locator("main")).not_to_contain_text("second edition")
    ask_python(page)


def test_a_failed_save_says_why_and_can_be_retried_and_removed(
    page, watch, host, starter_site, tmp_path
):
    watch.allow("did not send|404")
    partial = shutil.copytree(starter_site, tmp_path / "partial")
    (partial / "licenses.txt").unlink()
    server = host(partial)
    page.goto(server.url + "index.html")
    page.get_by_role("button", name="Save for offline").click()
    expect(page.locator("[data-offline]")).to_contain_text("did not send licenses.txt")

    server.mounts["/course/book/"] = starter_site
    page.get_by_role("button", name="Save for offline").click()
    page.get_by_role("button", name="Remove saved copy").click()
    expect(page.locator("[data-offline]")).to_contain_text("Removed")
    assert page.evaluate(OWN_CACHES) == []
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []


def test_the_book_is_installable(page, host, starter_site):
    server = host(starter_site)
    page.goto(server.url + chapter_of(starter_site))
    devtools = page.context.new_cdp_session(page)
    manifest = devtools.send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["startUrl"] == server.url + "index.html"
    obstacles = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {obstacle["errorId"] for obstacle in obstacles} <= {"in-incognito"}


def test_the_zip_works_by_double_click(page, host, starter_site, tmp_path):
    page.goto(host(starter_site).url + chapter_of(starter_site))
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the book").click()
    zipfile.ZipFile(download.value.path()).extractall(tmp_path / "my downloads")

    page.goto((tmp_path / "my downloads/a-cup-of-tea/index.html").as_uri())
    expect(page.locator("a[href$='.zip'], [data-offline]")).to_have_count(0)
    page.keyboard.press("/")
    page.keyboard.type("halves")
    page.locator(".search [role=option]").first.click()
    page.wait_for_url("file:**/chapters/*")
    expect(page.locator("main .katex").first).to_be_visible()
    assert page.evaluate("document.fonts.load('1em KaTeX_Main').then((fonts) => fonts.length)")
    ask_python(page)
