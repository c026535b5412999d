"""The marks as a spreadsheet, with a row for each student."""

import re
from collections.abc import Iterator

from pycore.sim import csv_text
from site_builder.course.homework.marking import Marked
from site_builder.course.homework.scores import Paper
from site_builder.course.homework.students import Student

_LONGEST_CELL = 32_000  # a spreadsheet's cell holds 32,767 characters


def marks_table(marked: Marked) -> bytes:
    questions = [question for _, questions in marked.sheets for question in questions]
    names = [each.name for each in questions]
    written = [each.name for each in questions if each.kind == "open"]
    header = ["student", *names, "total", *(f"{name} (answer)" for name in written)]
    header += ["id", "to mark", "late", "files", "notes"]

    def cells(student: Student, papers: list[Paper]) -> Iterator[object]:
        scores = {score.question.name: score for paper in papers for score in paper.scores}
        yield inert(student.name)
        yield from (number(scores[name].points) if name in scores else "" for name in names)
        has_points = any(score.points is not None for score in scores.values())
        yield number(sum(paper.total for paper in papers) if has_points else None)
        yield from (inert(scores[name].entry.answer) if name in scores else "" for name in written)
        yield inert(student.id)
        yield ", ".join(score.question.name for paper in papers for score in paper.to_mark)
        yield inert("; ".join(paper.late for paper in papers if paper.late))
        yield inert(", ".join(each.arrival.name for each in student.arrived))
        yield inert(". ".join(notes_on(student, papers)))

    text = csv_text(header, [list(cells(*each)) for each in marked.papers.items()])
    return text.encode("utf-8-sig", "replace")  # Excel takes it for UTF-8 only with that mark


def notes_on(student: Student, papers: list[Paper]) -> Iterator[str]:
    if not student.arrived:
        yield "Nothing was handed in"
    yield from (doubt[0].upper() + doubt[1:] for doubt in student.doubts)
    yield from student.notes
    for paper in papers:
        if paper.late:
            yield f"Handed in {paper.late}" + (
                f"; {paper.penalty:.0%} off" if paper.penalty else ""
            )
        yield from (f"{each.question.name}: {each.note}" for each in paper.scores if each.note)


def number(points: float | None) -> str:
    """To two decimals, which is as many as the platforms show."""
    return "" if points is None else f"{points + 1e-9:.2f}".rstrip("0").rstrip(".")


def inert(text: str) -> str:
    """`csv_text` guards a cell's start. Where ; parts the cells, one can start in mid-text."""
    return re.sub(r"""([;\t\r\n][\s"]*)(?=[=+@-])""", r"\1'", text.strip())[:_LONGEST_CELL]
