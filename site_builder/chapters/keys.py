"""The private key to a sheet: each question as it was shown, with its answer.

Every build for students adds to the book's folder the versions that it has not had before. So work
is marked against what a student saw, even if the question has been edited since.
"""

import contextlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass

from site_builder.book.settings import KEYS_FOLDER, Book
from site_builder.chapters.exercises.asked import Asked, part_name
from site_builder.chapters.link import Chapter
from site_builder.core.cache import digest
from site_builder.core.elements import with_elements_replaced
from site_builder.core.problems import CannotProceed
from site_builder.core.strings import say_html
from site_builder.core.tree import write_whole
from site_builder.markup.rendered import Exercise, map_text

FORMAT, VERSION = "shrinkage-key", 1
_DRAWN = re.compile(r'<(?:figure|div) class="(?:sim|tour|view-holder)[ "]')


@dataclass(frozen=True)
class Question:
    """An exercise, or one of its parts."""

    exercise: Exercise
    sets: list[Asked]

    @property
    def name(self) -> str:
        return part_name(self.exercise.name, self.sets[0].letter)

    @property
    def number(self) -> str:
        letter = self.sets[0].letter
        return self.exercise.number + (f" ({letter})" if letter else "")

    @property
    def points(self) -> float:
        return self.sets[0].points

    @property
    def kind(self) -> str:
        return self.sets[0].kind


def sets_of(chapter: Chapter, exercise: Exercise) -> list[list[Asked]]:
    filled = map_text(exercise.sets, chapter.fill)
    return [[Asked.from_json(part) for part in parts] for parts in filled]


def questions_of(chapter: Chapter) -> list[Question]:
    in_its_place = f"<p><em>{say_html('feedback.figure_here')}</em></p>"

    def undrawn(asked: Asked) -> Asked:
        data = map_text(
            asked.to_json(),
            lambda html: with_elements_replaced(html, _DRAWN, lambda _: in_its_place),
        )
        return Asked.from_json(data)

    return [
        Question(exercise, [undrawn(asked) for asked in in_each_set])
        for exercise in chapter.exercises
        for in_each_set in zip(*sets_of(chapter, exercise), strict=True)
    ]


def keep_key(book: Book, chapter: Chapter) -> None:
    # Sources that cannot be written to are not being edited here.
    with contextlib.suppress(OSError):
        for question in questions_of(chapter):
            version = digest([[one.fingerprint, one.what_is_right()] for one in question.sets])
            name = f"{question.name.replace('/', '.')}.{version[:10]}.json"
            sets = [asked.to_json() for asked in question.sets]
            key = {"format": FORMAT, "version": VERSION, "question": question.name, "sets": sets}
            if not (file := book.root / KEYS_FOLDER / chapter.source.name / name).exists():
                write_whole(file, json.dumps(key).encode())


def kept_versions(book: Book, chapter: str) -> Iterator[tuple[str, list[Asked]]]:
    """Of any of its questions: the name that it had, and its sets of numbers."""
    for file in sorted((book.root / KEYS_FOLDER / chapter).glob("*.json")):
        try:
            key = json.loads(file.read_bytes())
            if key["version"] > VERSION:
                raise CannotProceed(f"{file} is from a later version of Shrinkage.")
            yield key["question"], [Asked.from_json(asked) for asked in key["sets"]]
        except (KeyError, TypeError, ValueError):
            raise CannotProceed(f"{file} is damaged; restore it, or delete it.") from None
