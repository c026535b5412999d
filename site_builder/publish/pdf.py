"""Prints the whole book as one PDF, through Chromium."""

import contextlib
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from playwright.sync_api import Page, sync_playwright
from pypdf import PdfReader, PdfWriter
from pypdf.generic import Fit

from site_builder.book.context import Build
from site_builder.chapters.link import Chapter
from site_builder.chapters.targets import sim_page
from site_builder.core.resources import DIST
from site_builder.core.site import Site
from site_builder.markup.math.typeset import plain_text
from site_builder.pages.templates import Pages
from site_builder.publish.chromium import ORIGIN, launch_chromium, serve_from_memory

# Beside the chapters, whose addresses are relative. No chapter's name can start with "_".
_PAGE = "chapters/_printed.html"
# The page is laid out wider than the paper, so that figures keep their wide arrangement.
_SCALE = 0.8


def print_book(
    build: Build, chapters: Sequence[Chapter], sims: Iterable[str], pages: Pages
) -> bytes:
    book, site = build.book, build.site
    placed = {name for chapter in chapters for name in chapter.sims}
    unplaced = [figure for name in sims if name not in placed for figure in _figure(site, name)]
    pages.add("publish/pdf.html", _PAGE, book.title, "", unplaced=unplaced)
    with _opened(build) as open_page:
        page, entries = open_page(_PAGE)
        # Only a first printing can say where things fall. Their numbers' room is already kept.
        numbers = _page_numbers(PdfReader(io.BytesIO(_print(page))))
        page.evaluate("(numbers) => pdf.numberContents(numbers)", numbers)
        printed = PdfReader(io.BytesIO(_print(page)))
    return _with_bookmarks(printed, entries, book.authors)


def print_pages(build: Build, paths: Sequence[str]) -> list[bytes]:
    with _opened(build) as open_page:
        return [_print(open_page(path)[0]) for path in paths]


@contextlib.contextmanager
def _opened(build: Build) -> Iterator[Callable[[str], tuple[Page, list[dict[str, str]]]]]:
    """Gives what lays out one of the site's pages for printing, and returns its contents too."""

    def open_page(path: str) -> tuple[Page, list[dict[str, str]]]:
        page = browser.new_page(color_scheme="light", service_workers="block")
        page.set_default_timeout(0)
        page.emulate_media(media="print")
        serve_from_memory(page, build.site, lambda path: not path.startswith("runtime/"))
        page.goto(ORIGIN + path)
        page.add_style_tag(path=DIST / "pdf.css")
        page.add_script_tag(path=DIST / "pdf.js")
        return page, page.evaluate("(url) => pdf.prepare(url)", build.book.url)

    with sync_playwright() as playwright, launch_chromium(playwright) as browser:
        yield open_page


def _figure(site: Site, name: str) -> Iterator[str]:
    yield from re.findall(r"<figure\b.*</figure>", site.read(sim_page(name)).decode(), re.S)


def _print(page: Page) -> bytes:
    return page.pdf(prefer_css_page_size=True, print_background=True, scale=_SCALE)


def _page_numbers(pdf: PdfReader) -> dict[str, int]:
    """The page of each element that a link leads to, by its id."""
    return {
        name.removeprefix("/"): 1 + (pdf.get_destination_page_number(place) or 0)
        for name, place in pdf.named_destinations.items()
    }


def _with_bookmarks(
    pdf: PdfReader, entries: list[dict[str, str]], authors: tuple[str, ...]
) -> bytes:
    writer, places = PdfWriter(clone_from=pdf), pdf.named_destinations
    part = chapter = None
    for entry in entries:
        place, level = places[f"/{entry['target']}"], entry["level"]
        bookmark = writer.add_outline_item(
            title=plain_text(entry["html"]),
            page_number=pdf.get_destination_page_number(place),
            parent={"section": chapter, "chapter": part}.get(level),
            fit=Fit.xyz(top=place.top),
            is_open=level == "part",
        )
        chapter = chapter if level == "section" else bookmark
        part = bookmark if level == "part" else None if level == "back" else part
    writer.add_metadata({"/Author": ", ".join(authors)})
    writer.page_mode = "/UseOutlines"
    file = io.BytesIO()
    writer.write(file)
    return file.getvalue()
