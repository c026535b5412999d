"""What a build tells its author: what it published, and what it left out."""

import textwrap
from collections.abc import Iterator

from site_builder.book.settings import ID_FILE, KEYS_FOLDER, Book
from site_builder.build import Built
from site_builder.core.catalogue import ENGLISH_FILE, OWN_FOLDER, shipped_languages
from site_builder.core.site import LARGE_FILE_BYTES
from site_builder.core.text import counted
from site_builder.publish.stored_pdf import kept_pdfs, stored_pdf


def notes_on(built: Built) -> Iterator[str]:
    build = built.build
    root, site = build.book.root, build.site
    own_sims = {f"sims/{name}.py" for name in built.sims}
    if names := sorted(build.code.published - own_sims):
        listed = f"Published for Python in the browser, with the sims: {', '.join(names)}"
        yield textwrap.fill(
            listed, 100, subsequent_indent="  ", break_on_hyphens=False, break_long_words=False
        )
    for path, why in sorted(built.left_out.items()):
        if path not in build.copied:
            yield f"Left out {path.relative_to(root).as_posix()}: {why}."
    for name in filter(site.is_large, site.files):
        size = f"{LARGE_FILE_BYTES // 10**6} MB"
        yield f"{name} is over {size}, so it is left out of the zip and the offline copy."
    if not build.book.has_own_id and (root / ID_FILE).exists():
        yield f"Readers' progress is stored under the name in {ID_FILE}: commit that with the book."
    if any(each.source.withheld for each in built.chapters) and (root / KEYS_FOLDER).exists():
        yield f"The homework's keys are in {KEYS_FOLDER}/: commit that with the book, in private."
    yield from _notes_on_language(build.book)
    if kept_pdfs(build) and not stored_pdf(build, built.chapters):
        yield "The PDF is out of date and was left out; `shrinkage pdf` prints it again."


def _notes_on_language(book: Book) -> Iterator[str]:
    lacking, own = book.catalogue.untranslated, f"{OWN_FOLDER}/{book.language}.toml"
    if len(lacking) == len(book.catalogue.entries):
        yield (
            f"The interface is in English, since '{book.language}' is not among "
            f"{', '.join(shipped_languages())}. To add it, copy {ENGLISH_FILE} to {own} "
            "in the book's folder, and translate that."
        )
    elif lacking:
        yield (
            f"The interface has {counted(len(lacking), 'string')} in English, such as "
            f"'{lacking[0]}'. Copy what {own} lacks from {ENGLISH_FILE}, and translate it."
        )
    for path in sorted({*(book.root / OWN_FOLDER).glob("*.toml")} - {*book.catalogue.own_files}):
        yield f"Left out {OWN_FOLDER}/{path.name}: the book's language is '{book.language}'."
