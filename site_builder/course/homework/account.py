"""What `mark` tells the lecturer: who is missing, late or in doubt."""

import textwrap
from collections import Counter
from collections.abc import Iterator

from site_builder.core.text import counted
from site_builder.course.homework.by_eye import ByEye
from site_builder.course.homework.marking import Marked
from site_builder.course.homework.scores import NOT_OWN_NUMBERS
from site_builder.course.homework.students import Student


def account_of(marked: Marked, by_eye: ByEye) -> Iterator[str]:
    students, papers = list(marked.papers), marked.all_papers
    yield from _listed("Nothing was handed in by", [each for each in students if not each.arrived])
    yield from _listed("Late", [paper.student for paper in papers if paper.late])
    borrowers = [p.student for p in papers if any(NOT_OWN_NUMBERS in s.note for s in p.scores)]
    yield from _listed("Worked with numbers that are not their id's", borrowers)
    for student in students:
        whose = f"{student.name} ({student.arrived[0].arrival.name})" if student.arrived else ""
        yield from (_printable(f"Check {whose}: {doubt}.") for doubt in student.doubts)
    notes = Counter(
        f"{score.question.name} {score.note}"
        for paper in papers
        for score in paper.to_mark
        if score.note and score.question.kind != "code"
    )
    yield from (f"For {counted(count, 'student')}, {note}." for note, count in notes.items())
    if strays := _strays_among(by_eye, marked):
        yield (
            f"{counted(strays, 'mark')} by eye matched no hand-in. A mark is tied to the platform's"
            " name for a student, so give the same zip or folder as when you marked."
        )


def _strays_among(by_eye: ByEye, marked: Marked) -> int:
    keys = [score.key.split(" ") for paper in marked.all_papers for score in paper.scores]
    students, questions = {key[0] for key in keys}, {key[1] for key in keys}
    given = (key.split(" ") for key in by_eye)
    return sum(key[0] not in students and not questions.isdisjoint(key[1:2]) for key in given)


def faults_in(marked: Marked) -> Iterator[str]:
    for student in marked.papers:
        for hand_in in (each for each in student.arrived if each.fault):
            yield _printable(f"{hand_in.arrival.name} was not marked: {hand_in.fault}.")


def _listed(lead: str, students: list[Student]) -> Iterator[str]:
    names = [
        f"{one.name} ({one.id})" if one.id not in ("", one.name) else one.name for one in students
    ]
    if names:
        text = _printable(f"{lead} ({len(names)}): {'; '.join(names)}.")
        yield textwrap.fill(
            text, 100, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
        )


def _printable(text: str) -> str:
    """A student's text must not be able to drive the terminal."""
    return "".join(each if each.isprintable() else " " for each in text)
