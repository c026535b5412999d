"""Stops a build that would publish a file with a withheld chapter's answers in it."""

import re
from collections.abc import Sequence
from pathlib import Path

from site_builder.book.contents import chapter_name
from site_builder.book.context import Build
from site_builder.book.files import locate
from site_builder.book.running.modules import PACKAGES
from site_builder.book.settings import KEYS_FOLDER
from site_builder.chapters.render import Draft
from site_builder.core.text import folded

_WRITTEN = (".ipynb", ".md", ".markdown", ".qmd", ".rmd", ".py", ".txt", ".tex", ".html", ".bak")
_NAMED_FOR_ANSWERS = re.compile(r"(?:solutions?|answers?|soln?s?|answer.?key)$", re.I)
_HOLDS_ANSWERS = re.compile(
    r"!!! *exercise|\b(?:Answer|Solution)\**:\** *\w|BEGIN[ _](?:SOLUTION|HIDDEN)"
    r'|"(?:solution|remove[-_](?:cell|input))"'
)


def check_files(build: Build, drafts: Sequence[Draft]) -> None:
    book, code = build.book, build.code
    withheld = [draft for draft in drafts if draft.source.withheld]
    names = {folded(draft.source.name) for draft in withheld}

    def is_private(path: Path) -> bool:
        """A chapter's own file, the notebook or script that is paired with it, or a key."""
        folder = (book.name_of(path) or "").partition("/")[0]
        is_alike = {folded(chapter_name(each)) for each in (path, path.with_suffix(""))} & names
        is_paired = is_alike and path.suffix.lower() in _WRITTEN and folder not in PACKAGES
        return folder == KEYS_FOLDER or bool(is_paired)

    for name in sorted(code.published & code.files.keys() if withheld else ()):
        if is_private(code.files[name]):
            fault = f"this would publish {Path(name).name} with its answers; narrow the pattern"
            build.problems.add(book.settings_file, book.line_of("publish"), fault)
    for draft in drafts if withheld else ():
        for slot in (
            each for each in draft.rendered.slots.values() if each.kind in ("link", "file")
        ):
            path = locate(build, slot.text, draft.source.path)
            if path not in build.copied:
                continue
            if is_private(path):
                fix = "link to a copy under another name, with the answers taken out"
            elif (
                draft.source.withheld
                and book.name_of(path) not in code.published
                and _may_hold_answers(path)
            ):
                fix = f'if it holds none, put publish = ["{book.name_of(path)}"] in book.toml'
            else:
                continue
            fault = f"this would publish {path.name}, which may hold withheld answers; {fix}"
            build.problems.add(draft.source.path, slot.line, fault)


def _may_hold_answers(path: Path) -> bool:
    text = path.read_text("utf-8", "replace") if path.suffix.lower() in _WRITTEN else ""
    return bool(_NAMED_FOR_ANSWERS.search(path.stem) or _HOLDS_ANSWERS.search(text))
