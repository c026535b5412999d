"""The points for each answer: by the key where that is certain, and otherwise by a person."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from site_builder.chapters.exercises.asked import Asked
from site_builder.chapters.keys import Question
from site_builder.chapters.link import Chapter
from site_builder.core import engine
from site_builder.core.cache import digest
from site_builder.course.homework.by_eye import ByEye, Given
from site_builder.course.homework.hand_ins import Entry, HandIn
from site_builder.course.homework.judging import Verdict, judge_number, judge_program, judge_ticks
from site_builder.course.homework.programs import Outcome
from site_builder.course.homework.students import Student, identity_of
from site_builder.course.homework.versions import Match, Seen

Outcomes = Mapping[tuple[str, str], Outcome]  # by the student's code, and the tests
NOT_OWN_NUMBERS = "was answered with numbers that are not those of the id typed"


@dataclass(frozen=True)
class Score:
    question: Question
    entry: Entry
    asked: Asked  # as the student saw it, as far as is known
    verdict: Verdict
    automatic: float | None  # the points, unless they are left to a person
    note: str
    key: str  # among the marks by eye
    by_eye: Given | None = None

    @property
    def points(self) -> float | None:
        is_given = self.by_eye and self.by_eye.points is not None
        return self.by_eye.points if self.by_eye and is_given else self.automatic

    @property
    def suggested(self) -> float | None:
        share = self.verdict.share
        return None if share is None else share * self.question.points

    @property
    def is_blank(self) -> bool:
        return not self.entry.answer.strip()


@dataclass(frozen=True)
class Paper:
    """One student's work on one sheet."""

    student: Student
    chapter: Chapter
    scores: Sequence[Score]
    late: str
    late_for_student: str  # the same, in the book's language
    penalty: float  # the share that is taken off

    @property
    def to_mark(self) -> list[Score]:
        return [score for score in self.scores if score.points is None]

    @property
    def total(self) -> float:
        """Of what has been marked so far."""
        return sum(score.points or 0 for score in self.scores) * (1 - self.penalty)


def score_of(hand_in: HandIn, question: Question, seen: Seen, outcomes: Outcomes) -> Score:
    entry, match = seen.entry, seen.match
    judged = [(_judge(entry, asked, question, outcomes), asked) for asked in seen.versions]
    verdict, asked = max(judged, key=lambda pair: pair[0].share or 0)
    # An edit may have mended a fault in the question, so only a right answer to it is beyond doubt.
    is_certain = not verdict.is_suggestion and (
        match is Match.SAME
        or (verdict.share == 1 and match in (Match.UNSURE, Match.EARLIER))
        or (match is Match.UNSURE and not entry.answer.strip())
    )
    doubt = "" if is_certain and match is Match.UNSURE else match.value
    if is_certain and match is Match.EARLIER:
        doubt += ", and is right for the version that this student saw"
    notes = [doubt, verdict.note, *_on_numbers(hand_in, question, seen)]
    points = verdict.share * question.points if is_certain and verdict.share is not None else None
    whose = digest(hand_in.chapter, identity_of(hand_in))[:16]
    key = f"{whose} {question.name} {digest(entry.answer.strip(), entry.asked)[:10]}"
    if match in (Match.ABSENT, Match.CORRECTED):
        verdict = Verdict(None)
    return Score(question, entry, asked, verdict, points, "; ".join(filter(None, notes)), key)


def with_marks_by_eye(scores: list[Score], by_eye: ByEye) -> list[Score]:
    marked = {key.rpartition(" ")[0] for key, given in by_eye.items() if given.points is not None}

    def updated(score: Score) -> Score:
        given = by_eye.get(score.key)
        if given and (given.points is None or given.worth == score.question.points):
            return replace(score, by_eye=given)
        if given:
            note = f"was given {given.points:g} when it was worth {given.worth:g}"
            score = replace(score, automatic=None, by_eye=replace(given, points=None))
        elif score.key.rpartition(" ")[0] in marked:
            note = "had a mark by eye, but the student has since changed the answer"
        else:
            return score
        return replace(score, note="; ".join(filter(None, [score.note, note])))

    return [updated(score) for score in scores]


def _judge(entry: Entry, asked: Asked, question: Question, outcomes: Outcomes) -> Verdict:
    if not entry.answer.strip():
        return Verdict(0)
    if asked.answer:
        return judge_number(entry, asked, is_own=len(question.sets) > 1)
    if asked.options:
        return judge_ticks(entry, asked)
    if asked.program:
        return judge_program(entry, outcomes[entry.answer, asked.program.tests])
    return Verdict(None)


def _on_numbers(hand_in: HandIn, question: Question, seen: Seen) -> Iterator[str]:
    """As when a friend's file has had its id changed."""
    entry = seen.entry
    if seen.match is Match.SAME and entry.of > 1 and entry.answer.strip():
        draws = {(question.exercise.name, entry.of), *seen.draws}
        if all(engine.call("marking", "setFor", hand_in.student, *d) != entry.set for d in draws):
            yield NOT_OWN_NUMBERS
