"""The exercises that another system can mark, in HTML that stands without the book."""

import posixpath
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from html import escape

from site_builder.build import Built
from site_builder.chapters.exercises.asked import FORMULA, Asked, part_name
from site_builder.chapters.keys import sets_of
from site_builder.chapters.link import Chapter
from site_builder.core.problems import CannotProceed, suggest
from site_builder.core.strings import say_html
from site_builder.course.outside import with_images_at, with_links_outward
from site_builder.markup.rendered import Exercise, map_text

# Stands in an image's address for wherever the format keeps its files.
FILES = "@@FILES@@/"

_WHY_NOT = {"code": "it is marked by running code", "open": "it has no right answer to check"}
_LIVE = re.compile(r'<(?:figure class="sim|div class="(?:view-holder|cell)"|svg|script)')
_MOST_RIGHT_OPTIONS = 10  # Moodle's shares of a mark go down to tenths


Objection = Callable[[Asked], str]  # why a platform cannot take it, or nothing


@dataclass(frozen=True)
class Question:
    chapter: str
    name: str
    number: str
    sets: list[Asked]

    def title(self, index: int) -> str:
        return f"{self.number} {self.name}" + f" ({index + 1})" * (len(self.sets) > 1)


@dataclass
class Quiz:
    title: str
    identity: str
    questions: list[Question] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # what could not be exported


def quiz_of(built: Built, chapters: Collection[str], objection: Objection = lambda _: "") -> Quiz:
    """Of the chapters named, or else of all. Each part of an exercise is a question of its own."""
    known = [chapter.source.name for chapter in built.chapters]
    for name in set(chapters) - set(known):
        raise CannotProceed(f"The book has no chapter '{name}'; {suggest(name, known)}")
    quiz = Quiz(built.build.book.title, built.build.book.id)
    for chapter in (
        each for each in built.chapters if not chapters or each.source.name in chapters
    ):
        for exercise in chapter.exercises:
            sets = sets_of(chapter, exercise)
            for at in range(len(sets[0])):
                alone = [_with_what_comes_before(parts[: at + 1]) for parts in sets]
                _add(quiz, built, chapter, exercise, alone, objection)
    return quiz


def _with_what_comes_before(parts: Sequence[Asked]) -> Asked:
    """A platform draws each question's numbers apart, so a part cannot lean on its neighbours."""
    *earlier, asked = parts
    if not asked.letter:
        return asked
    context = "".join(
        f"<blockquote><p>{say_html('quiz.earlier_part', letter=each.letter)}</p>"
        f"{each.question}</blockquote>"
        for each in earlier
    )
    return replace(asked, question=asked.stem + context + asked.question, stem="")


def _why_not(asked: Asked) -> str:
    if asked.reveal:
        return "it reveals a live figure"
    if asked.kind in _WHY_NOT:
        return _WHY_NOT[asked.kind]
    if _LIVE.search(repr([asked.question, [words for words, *_ in asked.options]])):
        return "its question holds a chart or a cell"
    if sum(is_right for _, is_right, _ in asked.options) > _MOST_RIGHT_OPTIONS:
        return f"it has over {_MOST_RIGHT_OPTIONS} right options"
    return ""


def _add(
    quiz: Quiz,
    built: Built,
    chapter: Chapter,
    exercise: Exercise,
    sets: list[Asked],
    objection: Objection,
) -> None:
    name = part_name(exercise.name, sets[0].letter)
    called = f"Exercise {exercise.number} ({name})"
    reasons = [_why_not(each) or objection(each) for each in sets]
    if all(reasons):
        quiz.notes.append(f"{called} was left out: {reasons[0]}.")
        return
    if refused := list(filter(None, reasons)):
        quiz.notes.append(f"{called} lost {len(refused)} of its sets of numbers: {refused[0]}.")

    def standing_alone(html: str) -> str:
        if not _LIVE.search(html):
            return _portable(html, quiz, built, chapter)
        if (note := f"{called} lost feedback that holds a chart or a cell.") not in quiz.notes:
            quiz.notes.append(note)
        return ""

    taken = [each for each, reason in zip(sets, reasons, strict=True) if not reason]
    taken = [Asked.from_json(map_text(each.to_json(), standing_alone)) for each in taken]
    for each in (each for each in taken if each.answer):
        precision = (
            each.precision and say_html("paper.precision", precision=escape(each.precision)) + " "
        )
        # Moodle reads 3/4 as 3, and 75% as 75.
        each.question += f"<p>{precision}{say_html('quiz.decimals_only')}</p>"
    quiz.questions.append(Question(chapter.plain_title, name, exercise.number, taken))


def _portable(html: str, quiz: Quiz, built: Built, chapter: Chapter) -> str:
    def carried(path: str) -> str:
        name = re.sub(r"[^\w.-]", "_", posixpath.basename(path), flags=re.ASCII)
        quiz.files[name] = built.build.site.read(path)
        return FILES + name

    page = chapter.source.page
    html = with_images_at(with_links_outward(html, built.build.book, page), page, carried)
    html = FORMULA.sub(lambda found: rf"\[{found[2]}\]" if found[1] else rf"\({found[2]}\)", html)
    return re.sub(r"[\x00-\x08\x0b-\x1f]", "", html)  # XML cannot hold these
