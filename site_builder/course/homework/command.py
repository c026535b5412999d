"""The sequence of `shrinkage mark`: read, build the key, mark, and only then write."""

import glob
import json
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from site_builder.build import make_site
from site_builder.core.cache import digest
from site_builder.core.problems import CannotProceed, suggest
from site_builder.core.text import counted
from site_builder.core.tree import write_whole
from site_builder.course.homework import by_eye
from site_builder.course.homework.account import account_of, faults_in
from site_builder.course.homework.arrivals import arrivals_in
from site_builder.course.homework.gradebook import gradebook_of
from site_builder.course.homework.hand_ins import HandIn, read_hand_in
from site_builder.course.homework.marking import Marked, Rules, mark_class
from site_builder.course.homework.pages import MOODLE_ZIP, Pages
from site_builder.course.homework.roster import read_roster
from site_builder.course.homework.table import marks_table

DEFAULT_TABLE = Path("marks.csv")
_CLEAR_MAJORITY = 0.75


@dataclass(frozen=True)
class Wanted:
    """What to write, and where."""

    out: Path | None
    gradebook: Path | None
    feedback: Path | None
    report: Path | None
    column: str | None
    scale: bool
    solutions: bool

    @property
    def table(self) -> Path:
        return self.out or DEFAULT_TABLE

    @property
    def marking_page(self) -> Path:
        return self.table.with_name(f"{self.table.stem}-by-eye.html")

    @property
    def by_eye(self) -> Path:
        return self.marking_page.with_suffix(".json")

    @property
    def paths(self) -> list[Path]:
        asked = filter(None, [self.gradebook, self.feedback, self.report])
        return [self.table, self.marking_page, self.by_eye, *asked]


def run_mark(
    book: Path,
    site: Path,
    files: Sequence[Path],
    roster_file: Path | None,
    rules: Rules,
    wanted: Wanted,
) -> None:
    """`site` is where the book's cache is kept beside."""
    _check(wanted, roster_file)
    roster = read_roster(roster_file) if roster_file else None
    beside = wanted.table.parent.glob(f"{glob.escape(wanted.by_eye.stem)}*.json")
    saved = [*sorted(beside), *filter(by_eye.is_by_eye, files)]
    given = by_eye.read_by_eye(saved)
    others = [*saved, *wanted.paths, *filter(None, [roster_file])]
    hand_ins = [read_hand_in(each) for each in arrivals_in(files, apart_from=others)]
    if wanted.gradebook and not rules.chapter:
        rules = Rules(rules.seconds, rules.late_penalty, _one_chapter(hand_ins))
    built = make_site(book, site, homework=sorted({one.chapter for one in hand_ins}), preview=True)
    names = [chapter.source.name for chapter in built.chapters]
    if rules.chapter not in (None, *names):
        raise CannotProceed(
            f"The book has no chapter '{rules.chapter}'; {suggest(rules.chapter or '', names)}"
        )
    marked = mark_class(built, hand_ins, roster, given, rules)
    for fault in faults_in(marked):
        print(fault, file=sys.stderr)
    if not marked.sheets:
        raise CannotProceed("No hand-in could be marked; nothing was written.")
    print(*account_of(marked, given), *_write_all(marked, given, wanted), sep="\n")


def _check(wanted: Wanted, roster: Path | None) -> None:
    if wanted.gradebook and not roster:
        raise CannotProceed("A gradebook is the roster filled in, so give --roster too.")
    paths = [path.resolve() for path in [*wanted.paths, *filter(None, [roster])]]
    for path in {path for path in paths if paths.count(path) > 1}:
        raise CannotProceed(f"{path.name} is named for two things; give each a file of its own.")
    if not wanted.out and _is_edited(wanted):
        raise CannotProceed(
            f"{wanted.table} is there already, and may hold your own marks; give --out."
        )


def _is_edited(wanted: Wanted) -> bool:
    """The marking page has a digest of the table as it was written."""
    page = wanted.marking_page.read_bytes()[:1000] if wanted.marking_page.is_file() else b""
    table = wanted.table.read_bytes() if wanted.table.is_file() else b""
    return bool(table) and digest(table).encode() not in page


def _one_chapter(hand_ins: Sequence[HandIn]) -> str | None:
    """A few students always hand in last week's file."""
    chapters = Counter(each.chapter for each in hand_ins if not each.fault)
    for name, number in chapters.most_common(1):
        if number < _CLEAR_MAJORITY * chapters.total():
            listed = ", ".join(re.sub(r"[^\w .-]", "", each) for each in chapters)
            raise CannotProceed(f"A gradebook is for one sheet; choose with --chapter: {listed}")
        return name
    return None


def _write_all(marked: Marked, given: by_eye.ByEye, wanted: Wanted) -> Iterator[str]:
    pages, table, roster = Pages(marked), marks_table(marked), marked.roster
    gradebook = (
        wanted.gradebook and roster and gradebook_of(marked, roster, wanted.column, wanted.scale)
    )
    if _is_edited(wanted):
        copies = (wanted.table.with_stem(f"{wanted.table.stem}-earlier-{n}") for n in count(1))
        kept = wanted.table.rename(next(each for each in copies if not each.exists()))
        yield f"{wanted.table} may hold your own marks, so it is kept as {kept}."
    if given:
        write_whole(wanted.by_eye, json.dumps(by_eye.as_json(given), indent=1).encode())
    write_whole(wanted.marking_page, pages.for_marking(given, wanted.by_eye.name, digest(table)))
    write_whole(wanted.table, table)
    yield f"Wrote {counted(len(marked.papers), 'row')} of marks: {wanted.table}"
    unfinished = [paper for paper in marked.all_papers if paper.to_mark]
    left = counted(sum(len(paper.to_mark) for paper in unfinished), "answer")
    lead = f"Left for you to mark: {left}. Open" if unfinished else "To change a mark, open"
    yield f"{lead} {wanted.marking_page}"
    if wanted.gradebook and gradebook:
        write_whole(wanted.gradebook, gradebook.data)
        yield f"Wrote the gradebook: {wanted.gradebook}"
        yield from gradebook.remarks
        if unfinished:
            waiting = counted(len(unfinished), "student")
            yield f"It has no grade for the {waiting} with answers left to mark."
    if wanted.feedback:
        files = dict(pages.feedback(wanted.solutions))
        for name, data in files.items():
            write_whole(wanted.feedback / name, data)
        zipped = f", and {MOODLE_ZIP} to upload" * (MOODLE_ZIP in files)
        written = counted(len(files.keys() - {MOODLE_ZIP}), "page")
        yield f"Wrote {written} of feedback{zipped}: {wanted.feedback}"
    if wanted.report:
        write_whole(wanted.report, pages.report())
        yield f"Wrote the report: {wanted.report}"
