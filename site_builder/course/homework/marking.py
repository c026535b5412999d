"""Marks a class."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from site_builder.build import Built
from site_builder.chapters.keys import Question, kept_versions, questions_of
from site_builder.chapters.link import Chapter
from site_builder.core.strings import say, say_in_english
from site_builder.course.homework.by_eye import ByEye
from site_builder.course.homework.hand_ins import HandIn
from site_builder.course.homework.lateness import lateness
from site_builder.course.homework.programs import outcomes_of, trial_of
from site_builder.course.homework.roster import Roster
from site_builder.course.homework.scores import Outcomes, Paper, score_of, with_marks_by_eye
from site_builder.course.homework.students import Student, students_of
from site_builder.course.homework.versions import Seen, Versions


@dataclass(frozen=True)
class Rules:
    seconds: float
    late_penalty: float = 0  # a share of the points earned
    chapter: str | None = None  # the only one to mark


@dataclass(frozen=True)
class Marked:
    built: Built
    roster: Roster | None
    sheets: list[tuple[Chapter, list[Question]]]  # those that were handed in
    papers: dict[Student, list[Paper]]  # every student, even one with none

    @property
    def all_papers(self) -> list[Paper]:
        return [paper for papers in self.papers.values() for paper in papers]


def mark_class(
    built: Built, hand_ins: Sequence[HandIn], roster: Roster | None, by_eye: ByEye, rules: Rules
) -> Marked:
    book, names = built.build.book, {each.chapter for each in hand_ins}
    chapters = {each.source.name: each for each in built.with_answers if each.source.name in names}
    questions = {name: questions_of(chapter) for name, chapter in chapters.items()}
    versions = {name: Versions(kept_versions(book, name), questions[name]) for name in chapters}
    students = students_of([_checked(each, built, questions, rules) for each in hand_ins], roster)
    seen = {
        (student, name): [versions[name].seen_by(hand_in, one) for one in questions[name]]
        for student in students
        for name, hand_in in student.counted.items()
    }
    outcomes = _run_programs(built, [one for each in seen.values() for one in each], rules.seconds)

    def paper_of(student: Student, name: str) -> Paper:
        hand_in, chapter = student.counted[name], chapters[name]
        pairs = zip(questions[name], seen[student, name], strict=True)
        scores = with_marks_by_eye([score_of(hand_in, *pair, outcomes) for pair in pairs], by_eye)
        late, told = (
            lateness(hand_in, chapter.source.due, student.enrolled, roster, words)
            for words in (say_in_english, say)
        )
        return Paper(student, chapter, scores, late, told, rules.late_penalty if late else 0)

    papers = {
        one: [paper_of(one, name) for name in chapters if name in one.counted] for one in students
    }
    counted = {name for _, name in seen}
    sheets = [(chapter, questions[name]) for name, chapter in chapters.items() if name in counted]
    return Marked(built, roster, sheets, papers)


def _checked(
    hand_in: HandIn, built: Built, questions: dict[str, list[Question]], rules: Rules
) -> HandIn:
    book, here = built.build.book, questions.get(hand_in.chapter, [])
    if hand_in.fault:
        return hand_in
    # With no id of its own a book is named after its title, so its questions must vouch for it.
    if hand_in.book != book.id and (book.has_own_id or not _shares_a_question(hand_in, here)):
        return replace(hand_in, fault="it is from another book")
    if not here:
        return replace(hand_in, fault="its chapter is not in the book, or has no exercise")
    if rules.chapter not in (None, hand_in.chapter):
        return replace(hand_in, fault=f"it is for another chapter, {hand_in.chapter}")
    return hand_in


def _shares_a_question(hand_in: HandIn, questions: list[Question]) -> bool:
    asked = {entry.asked for entry in hand_in.entries.values()}
    return any(
        asked & {one.fingerprint, one.source_fingerprint} for each in questions for one in each.sets
    )


def _run_programs(built: Built, seen: list[Seen], seconds: float) -> Outcomes:
    code = built.build.code
    files = (code.published | code.listed | code.private) & code.files.keys()
    trials = {
        (each.entry.answer, asked.program.tests): trial_of(
            built.build, each.entry.answer, asked.program, files, seconds
        )
        for each in seen
        for asked in each.versions
        if asked.program and each.entry.answer.strip()
    }
    outcomes = outcomes_of(built.build, trials.values())
    return {key: outcomes[trial] for key, trial in trials.items()}
