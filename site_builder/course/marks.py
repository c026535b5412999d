"""`shrinkage mark`: a table of marks, with a row for each student."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from pycore.sim import csv_text
from site_builder.build import Built
from site_builder.chapters.exercises.asked import Asked
from site_builder.core import engine
from site_builder.core.text import folded
from site_builder.course.hand_ins import HandIn
from site_builder.course.sandbox import fault_of
from site_builder.markup.math.typeset import plain_text
from site_builder.markup.rendered import Exercise

Trial = Callable[[str, Asked], str]  # from a program to why it fails, or nothing

_LONGEST_NUMBER = 100
_LONGEST_CELL = 32_000  # a spreadsheet's cell holds 32,767 characters
# Tests share a Python with the code that they test, so code that reaches for it could fool them.
_MEDDLES = re.compile(
    r"\b(?:js|pyodide|pycore\.browser|_getframe|builtins|sys\.modules|__eq__|gc|inspect)\b"
)


@dataclass
class Row:
    student: str
    hand_ins: list[HandIn] = field(default_factory=list)
    marks: dict[str, int] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)  # the answers to open questions
    notes: list[str] = field(default_factory=list)


def mark_all(built: Built, hand_ins: Sequence[HandIn], seconds: float) -> list[Row]:
    chapters = {chapter.source.name: chapter.exercises for chapter in built.chapters}
    rows = _by_student(hand_ins)
    faults: dict[tuple[str, str], str] = {}

    def trial(program: str, asked: Asked) -> str:
        if (key := (program, asked.tests)) not in faults:
            faults[key] = fault_of(program, asked, built.build.code, seconds)
        return faults[key]

    for row in built.build.progress.track(rows, "Students", len(rows)):
        for hand_in in row.hand_ins:
            if hand_in.fault or hand_in.chapter not in chapters:
                fault = hand_in.fault or "its chapter is not in the book"
                row.notes.append(f"{hand_in.file.name} was not marked: {fault}")
            for exercise in chapters.get(hand_in.chapter, ()):
                _mark(row, hand_in, exercise, trial)
    return rows


def marks_table(built: Built, rows: Sequence[Row]) -> str:
    handed_in = {hand_in.chapter for row in rows for hand_in in row.hand_ins}
    chapters = [chapter for chapter in built.chapters if chapter.source.name in handed_in]
    exercises = [exercise for chapter in chapters for exercise in chapter.exercises]
    names, open_ones = (
        [each.name for each in exercises],
        [each.name for each in exercises if _is_open(each)],
    )
    header = [
        "student",
        *names,
        "total",
        *(f"{name} (answer)" for name in open_ones),
        "files",
        "notes",
    ]

    def cells(row: Row) -> Iterator[object]:
        yield _inert(row.student)
        yield from (row.marks.get(name, "") for name in names)
        yield sum(row.marks.values()) if row.marks else ""
        yield from (_inert(row.written.get(name, "")) for name in open_ones)
        yield _inert(", ".join(hand_in.file.name for hand_in in row.hand_ins))
        yield _inert(". ".join(row.notes))

    return csv_text(header, [list(cells(row)) for row in rows])


def _by_student(hand_ins: Iterable[HandIn]) -> list[Row]:
    """One name's files share a row, but for two of one chapter: they may be two people's."""
    rows: list[Row] = []
    for hand_in in sorted(hand_ins, key=lambda each: (not each.student, folded(each.student))):
        named = [
            row
            for row in rows
            if hand_in.student and folded(row.student) == folded(hand_in.student)
        ]
        free = [
            row for row in named if all(each.chapter != hand_in.chapter for each in row.hand_ins)
        ]
        if not free:
            rows.append(Row(hand_in.student))
            for row in [*named, rows[-1]] if named else ():
                row.notes[:] = ["This name is on more than one hand-in"]
        (free or rows[-1:])[0].hand_ins.append(hand_in)
    return rows


def _mark(row: Row, hand_in: HandIn, exercise: Exercise, trial: Trial) -> None:
    name, asked = exercise.name, Asked(**exercise.sets[0])
    answer = hand_in.answers.get(name, "")
    if hand_in.fingerprints.get(name) != exercise.fingerprint:
        row.notes.append(f"{name} has changed since it was handed in, so check its mark")
    if _is_open(exercise):
        row.written[name] = answer
    elif not answer.strip():
        row.marks[name] = 0
    elif asked.answer:
        question = plain_text(asked.question)
        is_short = len(answer) <= _LONGEST_NUMBER
        row.marks[name] = int(
            is_short and engine.call("marking", "isRight", answer, question, *asked.answer)
        )
    elif asked.options:
        right = {str(at) for at, (_, is_right, _) in enumerate(asked.options) if is_right}
        row.marks[name] = int(set(answer.split()) == right)
    else:
        fault = trial(answer, asked)
        row.marks[name] = int(not fault)
        if fault:
            row.notes.append(f"{name}: {fault}")
        elif _MEDDLES.search(answer):
            row.notes.append(f"{name} passes, but could be fooling the tests, so read it")


def _is_open(exercise: Exercise) -> bool:
    asked = Asked(**exercise.sets[0])
    return not (asked.answer or asked.options or asked.tests)


def _inert(text: str) -> str:
    """`csv_text` guards a cell's start. Where ; parts the cells, one can start in mid-text."""
    return re.sub(r"""([;\t\r\n][\s"]*)(?=[=+@-])""", r"\1'", text.strip())[:_LONGEST_CELL]
