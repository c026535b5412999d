"""Saving the book, updating the saved copy, and the zip."""

import shutil
import zipfile

import pytest
from playwright.sync_api import expect
from support.books import build, write_files
from support.sims import figure, keep_python_asleep, type_value, wake_all
from support.slow_line import slow_line
from support.starter import LIVE_ANSWER, LIVE_QUERY, ask_python, chapter_of
from support.tiny import LINE_SIM

from site_builder.core.site import LARGE_FILE_BYTES

OWN_CACHES = "caches.keys()"


@pytest.fixture(scope="module")
def second_version(starter_site, tmp_path_factory):
    """The starter book again, with new words in its chapter and a new sentence in its sim."""
    folder = shutil.copytree(starter_site.parent, tmp_path_factory.mktemp("second") / "copy")
    with next(folder.glob("book/chapters/*.md")).open("a") as chapter:
        chapter.write("\nWords of the second version.\n")
    sim = folder / "book/sims/cooling.py"
    sim.write_text(sim.read_text().replace("The tea is cool", "The coffee is cool"))
    return build(folder / "book", folder / "site")


def save(page, url):
    page.goto(url + "index.html")
    page.get_by_role("button", name="Save for offline").click()
    expect(page.locator("[data-offline]")).to_have_attribute("data-offline", "saved")


def test_a_saved_book_answers_in_a_chapter_never_visited(page, watch, host, starter_site):
    watch.allow("ERR_CONNECTION_REFUSED|fetching the script")  # the look for a new version
    server = host(starter_site)
    page.goto(server.url + "index.html")
    page.locator("[data-offline]").scroll_into_view_if_needed()
    expect(page.locator(".offline-size")).to_contain_text("MB")
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
    save(page, server.url)
    assert page.locator("[data-offline] progress").evaluate("bar => bar.value") == 1
    assert not [path for path in server.requests if path.endswith((".bin.js", "tea.zip"))]

    server.stop()
    page.goto(server.url + chapter_of(starter_site) + "?from=home")
    expect(page.locator("main .katex").first).to_be_visible()
    ask_python(page)
    page.goto(server.url)
    expect(page.locator("h1")).to_contain_text("A cup of tea")


def test_a_new_version_arrives_whole_and_spares_other_books(
    page, host, starter_site, second_version
):
    server = host(starter_site)
    server.mounts = {"/course/book/nested/": starter_site} | server.mounts
    save(page, server.url)
    save(page, server.url + "nested/")
    page.evaluate("caches.open('another site').then(() => {})")
    first, *others = page.evaluate(OWN_CACHES)

    server.mounts["/course/book/"] = second_version
    server.requests.clear()
    page.goto(server.url + chapter_of(starter_site))
    expect(page.locator(".new-version")).to_be_visible()
    assert not [path for path in server.requests if "pyodide.asm" in path]
    # The open page is still wholly the first version, whose code the host no longer has.
    expect(page.locator("main")).not_to_contain_text("second version")
    page.evaluate("shrinkagePython.stop()")
    ask_python(page)

    with page.expect_navigation():
        page.get_by_role("button", name="Reload").click()
    expect(page.locator("main")).to_contain_text("second version")
    ask_python(page, drink="coffee")
    page.reload()
    for _ in range(100):
        if first not in (names := page.evaluate(OWN_CACHES)):
            break
        page.wait_for_timeout(100)
    assert names[:-1] == others


def test_a_half_deployed_version_is_not_taken(
    page, watch, host, starter_site, second_version, tmp_path
):
    watch.allow("being updated")
    server, chapter = host(starter_site), chapter_of(starter_site)
    save(page, server.url)
    half = shutil.copytree(second_version, tmp_path / "half")
    shutil.copy(starter_site / "sims/cooling.html", half / "sims/cooling.html")
    server.mounts["/course/book/"] = half
    state = page.evaluate("""async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      await new Promise((changed) => { installing.onstatechange = changed; });
      return installing.state;
    }""")
    assert state == "redundant"
    page.goto(server.url + chapter)
    expect(page.locator("main")).not_to_contain_text("second version")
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


def test_the_zip_holds_python_once_and_works_on_a_web_server(page, host, starter_site, tmp_path):
    with zipfile.ZipFile(starter_site / "a-cup-of-tea.zip") as archive:
        assert len([name for name in archive.namelist() if "pyodide.asm" in name]) == 1
        archive.extractall(tmp_path)
    page.goto(f"{host(tmp_path / 'a-cup-of-tea').url}sims/cooling.html{LIVE_QUERY}")
    expect(figure(page).locator(".view")).to_contain_text(LIVE_ANSWER)


def test_turning_the_page_during_a_second_save_carries_it_on(page, starter_site):
    panel = page.locator("[data-offline]")
    with slow_line(starter_site, megabits=1000, round_trip=0) as line:
        save(page, line.url)
        page.get_by_role("button", name="Remove saved copy").click()
        expect(panel).to_contain_text("Removed")
        line.deploy(starter_site)
        line.megabits = 2
        page.get_by_role("button", name="Save for offline").click()
        page.wait_for_function("document.querySelector('[data-offline] progress').value > 0")
        page.goto(line.url + chapter_of(starter_site))
        expect(panel.get_by_role("status")).not_to_be_empty()
        assert panel.get_by_role("status").inner_text() == "Saving…"
        line.megabits = 1000
        expect(panel).to_contain_text("Saved: the whole book works offline.")


def test_a_second_save_that_broke_off_is_not_called_cleared(
    page, watch, host, starter_site, tmp_path
):
    watch.allow("404")
    site, panel = shutil.copytree(starter_site, tmp_path / "site"), page.locator("[data-offline]")
    save(page, host(site).url)
    page.get_by_role("button", name="Remove saved copy").click()
    expect(panel).to_contain_text("Removed")
    (site / "licenses.txt").unlink()
    page.get_by_role("button", name="Save for offline").click()
    expect(panel).to_contain_text("Not saved")
    page.reload()
    expect(panel).to_contain_text("Saving was interrupted")


def test_saved_names_the_file_that_it_leaves_out(page, host, build_book):
    video = "0" * (LARGE_FILE_BYTES + 1)
    site = build_book(
        {"chapters/01-first.md": "# A\n\n[Talk](talk.mp4)", "chapters/talk.mp4": video}
    )
    save(page, host(site).url)
    for _visit in range(2):
        expect(page.locator("[data-offline]")).to_contain_text("to store: talk.mp4 (21 MB).")
        expect(page.locator("[data-offline]")).not_to_contain_text("whole book")
        page.reload()


def test_saving_again_stores_again_and_a_thinned_copy_is_not_called_saved(
    page, watch, host, starter_site
):
    watch.allow("ERR_CONNECTION_REFUSED|fetching the script")
    server, panel = host(starter_site), page.locator("[data-offline]")
    page.add_init_script("navigator.storage.persist = async () => (window.asked = true, false)")
    save(page, server.url)
    assert page.evaluate("asked")
    expect(panel).to_contain_text("This browser may clear it")
    for label, state in (("Remove saved copy", "unsaved"), ("Save for offline", "saved")):
        page.get_by_role("button", name=label).click()
        expect(panel).to_have_attribute("data-offline", state)
    lose = "async () => (await caches.open((await caches.keys())[0])).delete('licenses.txt')"
    assert page.evaluate(lose)
    page.reload()
    expect(panel).to_contain_text("has cleared some")
    save(page, server.url)
    server.stop()
    assert page.evaluate("fetch('licenses.txt').then((response) => response.ok)")
    page.goto(server.url + chapter_of(starter_site))
    ask_python(page)


def test_a_saved_book_follows_its_site_to_a_new_address(
    page, watch, host, starter_site, second_version
):
    watch.allow("redirect|ERR_CONNECTION_REFUSED|fetching the script")
    old, new, chapter = host(starter_site), host(second_version), chapter_of(starter_site)
    save(page, old.url)
    old.moved_to = new.origin
    page.goto(old.url + chapter)
    expect(page.locator(".new-version")).to_contain_text("This book has moved")
    page.get_by_role("button", name="Go there").click()
    page.wait_for_url(new.url + chapter)
    expect(page.locator("main")).to_contain_text("second version")
    old.stop()
    page.goto(old.url + "index.html")
    expect(page.locator("h1")).to_contain_text("A cup of tea")


def test_an_open_tab_outlives_a_deployment_or_says_why_not(
    page, watch, host, starter_site, second_version, tmp_path
):
    watch.allow("404")
    folder = shutil.copytree(starter_site.parent, tmp_path / "copy")
    write_files(folder / "book", {"sims/line.py": LINE_SIM})
    server, other = host(starter_site), page.context.new_page()
    for tab in (page, other):
        keep_python_asleep(tab)
        tab.goto(server.url + chapter_of(starter_site))
        wake_all(tab)

    server.mounts["/course/book/"] = build(folder / "book", folder / "site")
    ask_python(page)
    assert len({path for path in server.requests if "runtime/book." in path}) == 2

    server.mounts["/course/book/"] = second_version  # in which this page's sim has changed
    type_value(figure(other), "room", "33")
    expect(figure(other)).to_have_attribute("data-state", "error")
    with other.expect_navigation():
        other.get_by_role("button", name="Reload").click()
    ask_python(other, drink="coffee")


def test_the_notebook_downloads_offline_and_from_a_disk(page, watch, host, build_book):
    watch.allow("ERR_CONNECTION_REFUSED|fetching the script")
    site = build_book({"chapters/01-first.md": "# A\n\n```python notebook\nprint('é')\n```"})
    server = host(site)
    save(page, server.url)
    server.stop()
    for root in (server.url, f"{site.as_uri()}/"):
        page.goto(f"{root}chapters/first.html")
        with page.expect_download() as download:
            page.get_by_role("link", name="as a notebook").click()
        assert download.value.suggested_filename == "first.ipynb"
        assert download.value.path().read_bytes() == (site / "notebooks/first.ipynb").read_bytes()
