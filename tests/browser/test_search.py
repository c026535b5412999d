import pytest
from playwright.sync_api import expect

CHAPTER = r"""
# Penalties

## The $\ell_1$ norm

A café counts `<img src=x onerror=alert(1)>` as text.

## Choosing

Many words come first, so that a snippet must skip them. FILLER
Then $\lambda$ sets the strength of $x^T$.
""".replace("FILLER", "And more words. " * 40)


@pytest.fixture(scope="module")
def site(build_book):
    return build_book({"chapters/02-penalties.md": CHAPTER})


def test_search_loads_on_first_use_and_works_by_keyboard(page, host, site):
    server = host(site)
    page.goto(server.url + "chapters/first.html")
    assert not [path for path in server.requests if "search" in path]
    page.keyboard.press("Control+k")
    page.keyboard.type("penalties")
    options = page.get_by_role("option")
    expect(options).to_have_count(3)
    page.keyboard.press("ArrowUp")
    expect(options.last).to_have_attribute("aria-selected", "true")
    address = options.last.get_attribute("href")
    page.keyboard.press("Enter")
    page.wait_for_url(address)
    assert page.locator(":target").count() == 1


def test_what_readers_type_finds_what_authors_wrote(page, host, site):
    page.goto(host(site).url + "index.html")
    page.get_by_role("button", name="Search").click()
    field, first = page.get_by_role("combobox"), page.get_by_role("option").first
    wanted = {"l1": "ℓ₁", "lambda": "λ", "cafe": "café", "strenth": "strength", "choos": "Choosing"}
    for query, marked in wanted.items():
        field.fill(query)
        expect(first.locator("mark").first).to_have_text(marked)
    field.fill("onerror")
    expect(first).to_contain_text("<img src=x")
    field.fill("x^T")
    expect(first).to_contain_text("Choosing")
    field.fill("<b>*(")
    expect(page.locator(".search [role=status]")).to_have_text("No results for “<b>*(”")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Search")).to_be_focused()


def test_sims_are_found(page, host, starter_site):
    server = host(starter_site)
    page.goto(server.url + "index.html")
    page.keyboard.press("/")
    page.keyboard.type("waiting")
    expect(page.get_by_role("option").first).to_have_attribute(
        "href", server.url + "sims/cooling.html"
    )


def test_a_failed_load_says_so_and_is_tried_again(page, watch, host, site):
    watch.allow("ERR_FAILED")
    page.route("**/search.json", lambda route: route.abort(), times=1)
    page.goto(host(site).url + "index.html")
    page.keyboard.press("/")
    expect(page.locator(".search")).to_contain_text("could not be loaded")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Search").click()
    page.keyboard.type("norm")
    expect(page.get_by_role("option")).to_have_count(1)
