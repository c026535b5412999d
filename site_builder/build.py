"""The build: load, render, link, check, write."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from site_builder.book.code import BookCode
from site_builder.book.contents import load_contents
from site_builder.book.context import Build
from site_builder.book.running.author import ABSENT, Author
from site_builder.book.running.modules import PACKAGES
from site_builder.book.settings import Book, keep_id, load_book
from site_builder.book.sources import load_landing
from site_builder.chapters.keys import keep_key
from site_builder.chapters.link import Chapter, Linker
from site_builder.chapters.numbering import numbered
from site_builder.chapters.private import link_answers
from site_builder.chapters.render import render_all
from site_builder.chapters.wanted_sims import wanted_sims, withheld_sims
from site_builder.core.cache import Cache, folder_beside
from site_builder.core.problems import BuildFailed, Problem, Problems
from site_builder.core.progress import Progress
from site_builder.core.site import Site
from site_builder.core.strings import activate
from site_builder.pages.runtime import add_runtime
from site_builder.pages.templates import Pages
from site_builder.publish.leaks import check_files
from site_builder.publish.offline import start_zip
from site_builder.publish.steps import finish_site, plan_extras
from site_builder.publish.writer import write_site
from site_builder.sims.reading_list import add_sources
from site_builder.stage.steps import ensure_assets

if TYPE_CHECKING:
    from site_builder.sims.building import MadeSim
    from site_builder.sims.figure import BuiltSim


@dataclass(frozen=True)
class Built:
    build: Build
    chapters: list[Chapter]
    sims: dict[str, "BuiltSim"]
    pages: Pages
    left_out: dict[Path, str]  # the files in chapters/ that are no chapter, with why
    with_answers: list[Chapter]  # the chapters again, able to fill in what is withheld too
    private_site: Site  # the files that those use
    files_changed: int = 0


def build_site(
    root: Path, out: Path, *, quiet: bool = False, url: str | None = None, answers: bool = False
) -> Built:
    """Raises BuildFailed, with every mistake in the book, before anything in `out` changes."""
    built = make_site(root, out, quiet=quiet, url=url, answers=answers)
    cache = built.build.cache
    cache.folder.mkdir(parents=True, exist_ok=True)
    with FileLock(cache.folder / "lock"):
        files_changed = write_site(built.build.site, out.resolve(), cache)
        cache.prune()
    keep_id(built.build.book)
    for chapter in built.with_answers:
        if chapter.source.withheld:
            keep_key(built.build.book, chapter)
    return replace(built, files_changed=files_changed)


def make_site(
    root: Path,
    out: Path,
    *,
    quiet: bool = False,
    url: str | None = None,
    answers: bool = False,
    homework: Sequence[str] = (),
    withhold: Sequence[str] = (),
    preview: bool = False,
    author: Author = ABSENT,
) -> Built:
    """The site in memory.

    `url` overrides the book's own, `answers` withholds nothing, and a preview has no downloads.
    The chapters in `homework` and `withhold` are treated so, whatever book.toml says.
    """
    out, problems = out.resolve(), Problems()
    book = load_book(root, problems)
    book = replace(book, url=url or book.url, shows_answers=answers)
    book = replace(book, also_homework=tuple(homework), withhold=(*book.withhold, *withhold))
    _check_out(book, out)
    ensure_assets()
    activate(book.catalogue)
    cache = Cache(folder_beside(out), book.catalogue)
    with BookCode(book, cache, problems, author) as code:
        return _assemble(
            Build(book, code, cache, Site(cache=cache), problems, Progress(quiet)), preview
        )


def _assemble(build: Build, preview: bool) -> Built:
    book, problems = build.book, build.problems
    if not preview:
        start_zip(build)
    contents = load_contents(book, problems)
    sources = [load_landing(book, problems), *numbered(contents.chapters)]

    made = _make_sims(build, wanted_sims(book, sources))
    drafts = render_all(build, sources, "Chapters")
    withheld = withheld_sims(drafts)
    sims = {sim.path.stem: sim.added_to(build) for sim in made if sim.path.stem not in withheld}
    add_runtime(build)
    if sims:
        add_sources(build)

    linker = Linker(build, drafts, sims, contents.elsewhere)
    sims = linker.sims
    landing = linker.chapter(drafts[0], untitled=book.title)
    chapters = [
        linker.chapter(each, untitled=_words(each.source.name)) for each in linker.drafts[1:]
    ]
    check_files(build, drafts)
    fills, private_site = link_answers(build, drafts, made, contents.elsewhere)
    with_answers = [replace(each, fill=fills.get(each.source.name, each.fill)) for each in chapters]

    extras = plan_extras(build, chapters, preview=preview)
    pages = Pages(build, chapters, sims, extras=extras)
    pages.add_landing(landing)
    pages.add_chapters()
    pages.add_sims(linker)
    problems.raise_if_any()
    finish_site(build, pages, extras, chapters, sims)
    return Built(build, chapters, sims, pages, contents.left_out, with_answers, private_site)


def _make_sims(build: Build, paths: list[Path]) -> list["MadeSim"]:
    if not paths:  # then the sim kit need not be loaded
        return []
    from site_builder.sims.building import make_sims

    return make_sims(build, paths)


def _check_out(book: Book, out: Path) -> None:
    inputs = [root / name for root in book.roots for name in ("chapters", *PACKAGES)]
    if out in (*book.roots, out.parent) or any(out.is_relative_to(folder) for folder in inputs):
        message = "the site cannot be written among the book's sources; use --out build/site"
    elif any(path.is_file() for path in (out, *out.parents)):
        message = "--out must be a folder, but a file is in the way; choose another"
    else:
        return
    raise BuildFailed([Problem(out, 1, message)])


def _words(name: str) -> str:
    return name.replace("-", " ").replace("_", " ").capitalize()
