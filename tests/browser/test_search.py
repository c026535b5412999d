import pytest
from playwright.sync_api import expect
from support.screens import PHONE, SCREENS, at_rest, press, scroll_by_hand

CHAPTER = r"""
# Penalties

## The $\ell_1$ norm

A café counts `<img src=x onerror=alert(1)>` as text.

## Choosing

Many words come first, so that a snippet must skip them. FILLER
Then $\lambda$ sets the strength of $x^T$.
""".replace("FILLER", "And more words. " * 40)
FILLER = "Some words.\n\n" * 40
LONG = f"""
# Speed and distance

## Passing mentions

A slow start, a slow start again, and a hard shoulder. A speed-distance trade-off is one author's
title. A start is slow at times.

## What a driver trades

Gains in one are paid for in the other.

## Setting off {{#sec:off}}

Slow roads come first, and a start later.

{FILLER}This is **slow starting**, which the two-second-gap rule and overtaking both allow.

{FILLER}
"""
GLOSSARY = """!!! glossary
    | Term | Meaning |
    |---|---|
    | [Slow starting](03-long.md#sec:off) | Gently |
    | [Two-second-gap rule](03-long.md#sec:off) | Keep back |
"""


@pytest.fixture(scope="module")
def site(build_book):
    chapters = {"02-penalties": CHAPTER, "03-long": LONG, "04-terms": GLOSSARY}
    return build_book({f"chapters/{name}.md": text for name, text in chapters.items()})


def assert_found_first(page, url, wanted):
    page.goto(url + "index.html")
    page.keyboard.press("/")
    for query, title in wanted.items():
        page.get_by_role("combobox", name="Search the book").fill(query)
        expect(page.locator(".search [role=status]")).to_contain_text(f"“{query}”")
        assert title in page.locator(".search-title").all_inner_texts()[0], query


def test_words_are_found_in_other_forms_joined_split_and_by_initials(page, host, site):
    defined = ["slow start", "slowstarting", "over taking", "2sg", "2-SG rule", "2 second gaps"]
    wanted = dict.fromkeys(defined, "Setting off")
    wanted |= {"speed distance tradeoff": "What a driver trades", "hardshoulder": "Passing"}
    assert_found_first(page, host(site).url, wanted)


def test_the_book_s_terms_lead_to_their_sections(page, book_url):
    wanted = {"soft threshold": "One signal again", "bias variance tradeoff": "What ridge trades"}
    wanted |= dict.fromkeys(["crossvalidation", "1se"], "Imitating the test")
    assert_found_first(page, book_url, wanted)


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("start", ["index.html", "chapters/long.html"])
def test_enter_waits_for_the_index_and_lands_on_the_phrase(new_page, host, site, screen, start):
    page, held = new_page(**SCREENS[screen]), []
    page.route("**/search.json", lambda route: held.append(route))
    page.goto(host(site).url + start)
    with page.expect_request("**/search.json"):
        press(page.get_by_role("button", name="Search"))
    page.keyboard.type("slow start")
    page.keyboard.press("Enter")
    held[0].continue_()
    expect(page.locator("main strong mark").first).to_be_in_viewport()


def test_a_phone_gets_the_bar_back_by_scrolling_up(new_page, host, site):
    page = new_page(**PHONE)
    page.goto(host(site).url + "chapters/long.html")
    bar = page.locator(".masthead")
    for pixels in (400, 400, 400):
        scroll_by_hand(page, pixels)
        expect(bar).not_to_be_in_viewport()
    scroll_by_hand(page, -120)
    expect(bar).to_be_in_viewport(ratio=1)
    place = page.evaluate("scrollY")
    bar.get_by_text("Contents").tap()
    expect(bar.get_by_role("link", name="Penalties")).to_be_in_viewport()
    bar.get_by_role("button", name="Search").tap()
    page.get_by_role("button", name="Close").tap()
    assert page.evaluate("scrollY") == place
    scroll_by_hand(page, 120)
    expect(bar).not_to_be_in_viewport()
    # A link to a figure above must not bring the bar down over it.
    page.get_by_text("This is slow").tap()
    page.evaluate("scrollBy(0, -300)")
    at_rest(page)
    assert bar.get_attribute("data-returned") is None
    expect(bar).not_to_be_in_viewport()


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
