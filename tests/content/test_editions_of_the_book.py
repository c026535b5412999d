"""The real book can be borrowed from: a chapter at a time, or along an instructor's route."""

import re
import shutil

import pytest
from support.books import build, write_files
from support.content import CHAPTER_NAMES, CONTENT

TYPED_NUMBER = re.compile(
    r"\b(chapters?|sections?|figures?|exercises?|equations?|appendix)(\s|&nbsp;)+\(?\d"
    r"|\b(next|last|previous) chapter\b",
    re.I,
)
OTHER_BOOKS = ("other-books", "references")  # these name chapters that are not ours
ROUTES = sorted(path.parent for path in CONTENT.glob("editions/*/book.toml"))


@pytest.fixture(scope="module")
def edition_site(book_site, tmp_path_factory):
    """Builds editions with the full book's cache, so that no sim is computed twice."""
    folder = tmp_path_factory.mktemp("editions")
    shutil.copytree(book_site.with_name(".site-cache"), folder / ".site-cache")
    return lambda book: build(book, folder / "site")


def chapters_of(site):
    return {page.stem for page in site.glob("chapters/*.html")}


def test_no_number_of_a_chapter_or_its_parts_is_typed():
    sources = [*CONTENT.glob("chapters/*.md"), *CONTENT.glob("*/**/*.py"), CONTENT / "index.md"]
    found = {
        (path.name, match[0])
        for path in sources
        if not path.stem.endswith(OTHER_BOOKS)
        for match in TYPED_NUMBER.finditer(re.sub(r"\[[^]]*@[^]]*]", "", path.read_text("utf-8")))
    }
    assert len(sources) > 80 and found == set()


@pytest.mark.parametrize("name", CHAPTER_NAMES)
def test_a_chapter_builds_as_an_edition_of_its_own(edition_site, tmp_path, name):
    settings = f'title = "One"\nid = "one"\nextends = "shrinkage"\nchapters = ["{name}"]'
    site = edition_site(write_files(tmp_path, {"book.toml": settings}))
    assert chapters_of(site) | {"references"} == {name, "references"}


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.name)
def test_a_route_builds_with_its_homework_withheld(edition_site, route):
    site = edition_site(route)
    assert {"ridge", "lasso"} < chapters_of(site) and "exam" not in chapters_of(site)
    for sheet in {*route.glob("chapters/*.md")} - {route / "chapters/welcome.md"}:
        assert_withheld(sheet, site, points=20)


@pytest.mark.parametrize(("route", "points"), [("four-weeks", 40), ("full-term", 60)])
def test_an_exam_builds_as_a_book_of_its_own(edition_site, route, points):
    exam = CONTENT / "editions" / route / "exam"
    assert_withheld(exam / "chapters/exam.md", edition_site(exam), points)


def assert_withheld(sheet, site, points):
    solutions = re.findall(r"(?:Solution:|- \d:) ([A-Za-z ,]{25,})", sheet.read_text("utf-8"))
    page = (site / f"chapters/{sheet.stem}.html").read_text("utf-8")
    assert solutions and "data-exercise" in page
    assert re.search(rf"\b{points}\spoints", page) and "\\py{" not in page
    assert not [words for words in solutions if words in page]
