"""Keeps the last PDF, so that later builds link it for as long as it is true to the book."""

from collections.abc import Sequence
from pathlib import Path

from site_builder.book.context import Build
from site_builder.chapters.link import Chapter
from site_builder.core.cache import digest


def store_pdf(build: Build, chapters: Sequence[Chapter], pdf: bytes) -> None:
    for older in kept_pdfs(build):
        older.unlink()
    build.cache.write(_name_for(build, chapters), pdf)


def stored_pdf(build: Build, chapters: Sequence[Chapter]) -> bytes | None:
    stored = build.cache.read(_name_for(build, chapters)) if kept_pdfs(build) else None
    return bytes(stored) if stored else None


def kept_pdfs(build: Build) -> list[Path]:
    return list(build.cache.folder.glob("*.pdf"))


def _name_for(build: Build, chapters: Sequence[Chapter]) -> str:
    book, names = build.book, build.site.names
    words = [part for chapter in chapters for part in (chapter.title, chapter.body)]
    styles = [book.find(sheet).read_bytes() for sheet in book.css if book.find(sheet).is_file()]
    cover = [book.title, book.description, book.authors, book.accent, book.url, book.parts]
    language = [book.language, book.catalogue.entries]
    return f"{digest(cover, language, names['book.zip'], *styles, *words)[:32]}.pdf"
