"""One chapter on paper: a handout, or an exam in two versions with their key."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from html import unescape

from site_builder.book.context import Build
from site_builder.chapters.exercises.asked import FORMULA, Asked
from site_builder.chapters.exercises.forms import solution_of
from site_builder.chapters.keys import sets_of
from site_builder.chapters.link import Chapter
from site_builder.core import engine
from site_builder.core.elements import with_elements_replaced
from site_builder.core.site import relative_url
from site_builder.core.strings import phrases
from site_builder.markup.rendered import Exercise
from site_builder.pages.templates import Pages
from site_builder.publish.pdf import print_pages

VERSIONS = "AB"
_EXERCISE = re.compile(r'<div class="exercise" [^>]*data-exercise="([\w-]+)"')

Version = list[tuple[Exercise, list[Asked]]]


@dataclass(frozen=True)
class Printer:
    """`build` has the files of the chapter's answers too."""

    build: Build
    pages: Pages
    chapter: Chapter

    def handout(self, with_key: bool) -> bytes:
        version = self._version(0)
        page = self._page(
            "handout", "", self._body(version, is_exam=False), {"": version} if with_key else {}
        )
        return print_pages(self.build, [page])[0]

    def exam(self) -> dict[str, bytes]:
        """Each version by its letter, and the key to both."""
        versions = {letter: self._version(at) for at, letter in enumerate(VERSIONS)}
        pages = {
            letter: self._page(letter, letter, self._body(version, is_exam=True), {})
            for letter, version in versions.items()
        }
        pages["key"] = self._page("key", "", "", versions)
        return dict(zip(pages, print_pages(self.build, list(pages.values())), strict=True))

    def _version(self, index: int) -> Version:
        version = []
        for exercise in self.chapter.exercises:
            first, *others = sets_of(self.chapter, exercise)
            # Of the other sets, the one with the fewest answers that a neighbour could copy.
            other = min(others or [first], key=lambda parts: _shared_answers(first, parts))
            version.append((exercise, [_turned(asked) for asked in other] if index else first))
        return version

    def _body(self, version: Version, is_exam: bool) -> str:
        by_name = {exercise.name: (exercise, parts) for exercise, parts in version}
        shows_points = is_exam or self.chapter.source.is_homework

        def on_paper(found: re.Match[str]) -> str:
            exercise, parts = by_name[found[1]]
            return self.pages.piece(
                "publish/paper-exercise.html",
                exercise=exercise,
                parts=parts,
                is_exam=is_exam,
                shows_points=shows_points,
            )

        return with_elements_replaced(self.chapter.body, _EXERCISE, on_paper)

    def _page(self, name: str, letter: str, body: str, keys: dict[str, Version]) -> str:
        path = f"chapters/_{name}.html"
        values = {"chapter": self.chapter, "letter": letter, "body": body, "keys": keys}
        html = self.pages.piece(
            "publish/paper.html",
            title=self.chapter.plain_title,
            url=functools.partial(relative_url, path),
            solution_of=solution_of,
            **values,
        )
        self.build.site.add(path, FORMULA.sub(_typeset, html))
        return path


def _shared_answers(first: Sequence[Asked], second: Sequence[Asked]) -> int:
    pairs = [
        (a.answer, b.answer) for a, b in zip(first, second, strict=True) if a.answer and b.answer
    ]
    return sum(abs(a[0] - b[0]) <= a[1] + b[1] for a, b in pairs if a and b)


def _turned(asked: Asked) -> Asked:
    """With its options in another order, unless one speaks of the others by their places."""
    closing = phrases("reading.closing_options")
    is_closed = any(re.match(closing, last[0], re.I) for last in asked.options[-1:])
    free = asked.options[:-1] if is_closed else asked.options
    words = " ".join(words for words, _, _ in free)
    if re.search(rf"(?<![a-z]){phrases('reading.about_options')}|[(（][a-z][)）]", words, re.I):
        return asked
    return replace(asked, options=[*free[1:], *free[:1], *asked.options[len(free) :]])


def _typeset(found: re.Match[str]) -> str:
    [answer] = engine.call("math", "typesetAll", [[unescape(found[2]), bool(found[1])]], {})
    return str(answer["html"])
