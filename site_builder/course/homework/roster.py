"""Reads a class's list: Moodle's grading worksheet, Canvas's gradebook export, or a plain one."""

import functools
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from charset_normalizer import from_bytes

from pycore.errors import InputError
from pycore.table.records import declared_separator, find_separator, records_of
from pycore.table.screening import MOST_MEGABYTES, screened_lines
from site_builder.core.problems import CannotProceed

Row = list[str]

_EMAIL = re.compile(r"[^\s<>,;]+@[^\s<>,;]+")
_NAME_HEADING = re.compile(r".*(?:name|nom|nombre|apellidos?)|students?|first|last|given|family")
_ID_HEADING = re.compile(
    r".*(?:\bid\b|(?:student|user|net|_)id$|mail|login|user|number|matri|\bno\b).*"
)
_PARTICIPANT = re.compile(r"(\D+)(\d+)")


@dataclass(frozen=True)
class Enrolled:
    row: int
    name: str
    ids: tuple[str, ...]  # what the student might type
    platform_id: str = ""


@dataclass(frozen=True)
class Roster:
    file: Path
    platform: str  # Moodle, Canvas, or nothing
    rows: list[Row]  # as many cells in each; the header is first, if it has one
    students: list[Enrolled]

    def column(self, *headings: str) -> int | None:
        return _column(self.rows[0], *headings)

    def cell(self, student: Enrolled, *headings: str) -> str:
        at = self.column(*headings)
        return "" if at is None else self.rows[student.row][at]

    def known_as(self, typed: str) -> list[Enrolled]:
        """By an id or a whole email; or else by an email's first half; or else by a whole name."""
        keys = [plain_id(typed), plain_id(typed.partition("@")[0]), _name_key(typed)]
        return next((self._index[key] for key in keys if key in self._index), [])

    @functools.cached_property
    def _index(self) -> dict[str, list[Enrolled]]:
        index: dict[str, list[Enrolled]] = {}
        for student in self.students:
            ids = [*student.ids, *(each.partition("@")[0] for each in student.ids)]
            for key in {*map(plain_id, ids), _name_key(student.name)} - {""}:
                index.setdefault(key, []).append(student)
        return index


def plain_id(text: str) -> str:
    """A spreadsheet drops the zeros in front of a number."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split()).lstrip("0")


def letters_of(name: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", name).casefold()))


def _name_key(name: str) -> str:
    """The same for "Lovelace, Ada" as for "ada lovelace"."""
    if re.search(r"[\d@]", name):
        return ""
    return " ".join(sorted(filter(None, map(letters_of, re.split(r"[\s,]+", name)))))


def read_roster(file: Path) -> Roster:
    rows = _rows_in(file)
    canvas = next((at for at, row in enumerate(rows) if _is_canvas_header(row)), None)
    moodle = next((at for at in range(min(len(rows), 5)) if _is_worksheet(rows[at:])), None)
    if canvas is not None:
        roster = Roster(file, "Canvas", rows[canvas:], list(_in_canvas(rows[canvas:])))
    elif moodle is not None:
        roster = Roster(file, "Moodle", rows[moodle:], list(_in_moodle(rows[moodle:])))
    else:
        roster = _plain(file, rows)
    if not roster.students:
        raise CannotProceed(f"{file} lists no student.")
    return roster


def _rows_in(file: Path) -> list[Row]:
    with file.open("rb") as stream:
        data = stream.read(MOST_MEGABYTES * 2**20 + 1)
    text = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    try:
        lines = screened_lines(str(text or data.decode("latin-1")))
        if separator := declared_separator(lines[0]):
            lines[0] = ""
        rows = [each.cells for each in records_of(lines, separator or _separator_of(lines))]
    except InputError as error:
        raise CannotProceed(f"{file}: {error}") from None
    width = max(map(len, rows), default=0)
    return [row + [""] * (width - len(row)) for row in rows]


def _separator_of(lines: list[str]) -> str:
    """Names have spaces in them."""
    return find_separator(lines).replace(" ", ",")


def _column(header: Row, *headings: str) -> int | None:
    return next((at for at, cell in enumerate(header) if cell.strip().lower() in headings), None)


def _is_canvas_header(row: Row) -> bool:
    return _column(row[:1], "student", "lastname") == 0 and None not in (
        _column(row[1:3], "id"),
        _column(row, "section"),
    )


def _in_canvas(rows: list[Row]) -> Iterator[Enrolled]:
    at = _column(rows[0], "id") or 1
    ids = [_column(rows[0], name) for name in ("sis user id", "sis login id", "integration id")]
    for number, row in enumerate(rows):
        # The other rows give the points possible. Every course has the one student for trying it.
        if row[at].strip().isdigit() and ", ".join(row[:at]) != "Student, Test":
            own = tuple(filter(None, (row[each].strip() for each in ids if each is not None)))
            yield Enrolled(number, ", ".join(row[:at]), own, row[at].strip())


def maximum_column(rows: Sequence[Row]) -> int | None:
    """In a worksheet in any language: the one with the same number in each row, after the grade."""
    named = _column(rows[0], "maximum grade", "scale")
    for at, column in enumerate(zip(*rows[1:], strict=True)):
        if (
            named is None
            and at > 2
            and len(set(column)) == 1
            and re.fullmatch(r"\d+[.,]\d\d+", column[0])
        ):
            return at
    return named


def _is_worksheet(rows: Sequence[Row]) -> bool:
    found = [_PARTICIPANT.fullmatch(row[0].strip()) for row in rows[1:]]
    is_numbered = all(found) and len({each[1] for each in found if each}) == 1
    is_english = _column(rows[0][:1], "identifier") == 0 and _column(rows[0], "grade")
    is_header = not _PARTICIPANT.fullmatch(rows[0][0].strip())
    return bool(is_numbered and (is_english or (is_header and maximum_column(rows))))


def _in_moodle(rows: list[Row]) -> Iterator[Enrolled]:
    """Between the identifier and the status are the name, and whatever ids the site shows."""
    status = _column(rows[0], "status") or (maximum_column(rows) or 4) - 2
    ids = _id_columns(rows[1:], range(2, status))
    for number, row in enumerate(rows[1:], 1):
        own = tuple(filter(None, (row[at].strip() for at in ids)))
        name = row[1] if status > 1 else row[0]
        yield Enrolled(number, name.strip(), own, re.findall(r"\d+", row[0])[-1])


def _id_columns(rows: Sequence[Row], among: Sequence[int]) -> list[int]:
    def tells_apart(cells: list[str]) -> bool:
        return len(set(cells)) > 0.9 * len(cells) and not any(" " in cell for cell in cells)

    return [at for at in among if tells_apart([row[at].strip() for row in rows if row[at].strip()])]


def _plain(file: Path, rows: list[Row]) -> Roster:
    def filled(row: Row) -> int:
        return sum(bool(cell.strip()) for cell in row)

    usual = sorted(map(filled, rows))[len(rows) // 2] if rows else 0
    top = next(
        (at for at, row in enumerate(rows[:10]) if _is_header(row) and filled(row) >= usual), None
    )
    start = (
        top if top is not None else next((at for at, r in enumerate(rows) if filled(r) >= usual), 0)
    )
    rows, first = rows[start:], int(top is not None)
    body = [_with_emails_apart(row) for row in rows[first:]]
    columns = range(len(body[0]) if body else 0)
    if top is None:
        names = [at for at in columns if not any(re.search(r"[\d@]", row[at]) for row in body)]
    else:
        headings = [cell.strip().lower() for cell in rows[0]]
        names = [
            at
            for at, each in enumerate(headings)
            if _NAME_HEADING.fullmatch(each) and "user" not in each
        ]
    # A column called "student" may hold either.
    names = [at for at in names if not all(re.search(r"[\d@]|^$", row[at]) for row in body)]
    ids = _id_columns(body, [at for at in columns if at not in names])
    ids = [at for at in ids if [row[at] for row in body[:3]] != ["1", "2", "3"]] or ids
    students = []
    for number, row in enumerate(body, first):
        own = tuple(filter(None, (row[at].strip() for at in ids)))
        name = " ".join(" ".join(row[at] for at in names).split()) or (own or row)[0]
        students.append(Enrolled(number, name, own))
    return Roster(file, "", rows, students)


def _is_header(row: Row) -> bool:
    cells = [cell.strip().lower() for cell in row]
    is_heading = (_NAME_HEADING.fullmatch(cell) or _ID_HEADING.fullmatch(cell) for cell in cells)
    return any(is_heading) and not any(re.search(r"@|\d\d\d", cell) for cell in cells)


def _with_emails_apart(row: Row) -> Row:
    """As in "Ada Lovelace <ada@example.org>"."""
    found = _EMAIL.search(row[0]) if "<" in row[0] else None
    return [re.sub("<.*>", "", row[0]), *row[1:], found[0] if found else ""]
