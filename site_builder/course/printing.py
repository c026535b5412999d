"""The sequence of `shrinkage pdf --chapter`."""

from dataclasses import replace
from pathlib import Path

from site_builder.book.contents import load_contents
from site_builder.book.settings import load_book
from site_builder.build import make_site
from site_builder.core.problems import CannotProceed, Problems, suggest
from site_builder.publish.paper import Printer


def print_chapter(
    book: Path, site: Path, name: str, url: str | None, with_key: bool, is_exam: bool
) -> dict[str, bytes]:
    """Each PDF by its file's name. An exam is checked for leaks as withheld homework is."""
    known = [source.name for source in load_contents(load_book(book), Problems()).chapters]
    if name not in known:
        raise CannotProceed(f"The book has no chapter '{name}'; {suggest(name, known)}")
    built = make_site(book, site, url=url, withhold=[name] * is_exam, preview=True)
    chapter = next(each for each in built.with_answers if each.source.name == name)
    if is_exam and not chapter.exercises:
        raise CannotProceed(f"The chapter '{name}' has no exercise to set.")
    printer = Printer(replace(built.build, site=built.private_site), built.pages, chapter)
    if is_exam:
        return {f"{name}-{version}.pdf": data for version, data in printer.exam().items()}
    return {f"{name}{'-with-key' * with_key}.pdf": printer.handout(with_key)}
