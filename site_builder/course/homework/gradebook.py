"""The roster with the points filled in, as its platform takes it back."""

import csv
import io
import math
import re
from dataclasses import dataclass

from site_builder.chapters.link import Chapter
from site_builder.core.problems import CannotProceed
from site_builder.course.homework.marking import Marked
from site_builder.course.homework.roster import Roster, Row, maximum_column
from site_builder.course.homework.table import number

_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")
_FORMULA = re.compile(r"[=+@\t]|-(?!\s|$|[\d.,]+$)")
_NOT_GRADED_IN_CANVAS = ("EX", "N/A")  # excused, and not assigned


@dataclass(frozen=True)
class Gradebook:
    data: bytes
    remarks: list[str]


def gradebook_of(marked: Marked, roster: Roster, column: str | None, scale: bool) -> Gradebook:
    """A student whose marking is unfinished gets no grade, since a part of one would be wrong."""
    [(chapter, _)] = marked.sheets
    rows, remarks = [list(row) for row in roster.rows], []
    if roster.platform == "Moodle":
        at, most = _in_moodle(roster)
    elif roster.platform == "Canvas":
        at, most = _in_canvas(rows, roster, chapter, column)
        remarks.append(f"The points are in its column '{rows[0][at]}'.")
    else:
        at, most = _in_plain(rows, roster, column), None
    factor = most / chapter.points if scale and most and chapter.points else 1
    if most is not None and not scale and not math.isclose(most, chapter.points, abs_tol=0.005):
        worth = f"The sheet is out of {chapter.points:g}, but {most:g} in {roster.platform}"
        remarks.append(f"{worth}. Change it there, or give --scale.")
    for paper in marked.all_papers:
        if paper.student.enrolled and not paper.to_mark:
            row = rows[paper.student.enrolled.row]
            if row[at] not in _NOT_GRADED_IN_CANVAS:
                row[at] = number(paper.total * factor)
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(cell) for cell in row] for row in rows)
    # Canvas would take a byte order mark for part of the first heading.
    encoding = "utf-8" if roster.platform == "Canvas" else "utf-8-sig"
    return Gradebook(text.getvalue().encode(encoding, "replace"), remarks)


def _as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _as_number(cell: str) -> float | None:
    found = re.fullmatch(r"\d+([.,]\d+)?", cell.strip())
    return float(found[0].replace(",", ".")) if found else None


def _in_moodle(roster: Roster) -> tuple[int, float | None]:
    if roster.column("scale") is not None:
        raise CannotProceed("That assignment is graded on a scale; in Moodle, set it to points.")
    maximum = maximum_column(roster.rows)
    at = roster.column("grade") or (maximum or 0) - 1
    return at, _as_number(roster.rows[1][maximum]) if maximum else None


def _in_canvas(
    rows: list[Row], roster: Roster, chapter: Chapter, wanted: str | None
) -> tuple[int, float | None]:
    """Never a guess that could write over another assignment's grades."""
    header = rows[0]
    possible = next((row for row in rows if "Points Possible" in row[0]), [""] * len(header))
    titles = {
        at: found[1] for at, cell in enumerate(header) if (found := _ASSIGNMENT.fullmatch(cell))
    }
    names = {
        _words(each)
        for each in ([wanted] if wanted else [chapter.plain_title, chapter.source.name])
    }
    found_at = [at for at, title in titles.items() if names & {_words(title), _words(header[at])}]
    if not found_at and not wanted:
        empty = [
            at
            for at in titles
            if not any(_as_number(rows[one.row][at]) is not None for one in roster.students)
        ]
        found_at = [
            at for at in empty if len(titles) == 1 or _as_number(possible[at]) == chapter.points
        ]
    if len(found_at) == 1:
        return found_at[0], _as_number(possible[found_at[0]])
    if titles:
        listed = "; ".join(header[at] for at in titles)
        raise CannotProceed(f"Say which of Canvas's assignments this is, with --column: {listed}")
    at = (roster.column("section") or 0) + 1  # Canvas offers to make an assignment of a new one
    for row in rows:
        row.insert(at, number(chapter.points) if row is possible else "")
    header[at] = wanted or chapter.plain_title
    return at, chapter.points


def _in_plain(rows: list[Row], roster: Roster, wanted: str | None) -> int:
    has_header = roster.students[0].row > 0
    if has_header and wanted and (at := roster.column(wanted.lower())) is not None:
        return at
    for row in rows:
        row.append((wanted or "points") if has_header and row is rows[0] else "")
    return len(rows[0]) - 1


def _words(title: str) -> str:
    return "".join(re.findall(r"[^\W_]", title.casefold()))
