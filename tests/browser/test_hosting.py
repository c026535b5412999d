import pytest
from playwright.sync_api import expect
from support.starter import ask_python


@pytest.mark.parametrize("sub_path", ["/", "/a%20b/c.d/e/"])
def test_the_site_works_under_any_path(page, host, starter_site, sub_path):
    server = host(starter_site, sub_path)
    page.goto(server.url)
    page.locator("main").get_by_role("link", name="How tea cools").click()
    ask_python(page)
    assert all(path.startswith(sub_path) for path in server.requests)


@pytest.mark.parametrize("missing", ["gone.html", "chapters/old/deep/"])
def test_the_404_page_leads_home_from_any_depth(page, watch, host, starter_site, missing):
    watch.allow("404")
    server = host(starter_site)
    assert page.goto(server.url + missing).status == 404
    expect(page.get_by_role("heading")).to_have_text("Page not found")
    page.wait_for_function(
        "(home) => document.links[0].href === home", arg=server.url + "index.html"
    )
