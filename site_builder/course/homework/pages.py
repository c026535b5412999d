"""The pages that marking makes. Each is one file, which needs no server and no other."""

import base64
import functools
import mimetypes
import re
from collections.abc import Iterator
from dataclasses import asdict
from html import unescape

from markupsafe import Markup

from site_builder.chapters.exercises.asked import FORMULA
from site_builder.chapters.exercises.forms import solution_of
from site_builder.chapters.exercises.kinds.numeric import number_in_words
from site_builder.chapters.link import Chapter
from site_builder.core import engine
from site_builder.core.archive import pack
from site_builder.core.resources import DIST, TEMPLATES
from site_builder.core.strings import say_in_english
from site_builder.core.text import folded
from site_builder.course.homework.by_eye import ByEye
from site_builder.course.homework.judging import ticked_in
from site_builder.course.homework.marking import Marked
from site_builder.course.homework.scores import Paper
from site_builder.course.homework.students import Student
from site_builder.course.homework.summaries import summary_of, totals_in_bands
from site_builder.course.homework.table import number
from site_builder.course.outside import with_images_at, with_links_outward
from site_builder.pages.jinja import environment

MOODLE_ZIP = "for-moodle.zip"
_LARGEST_IMAGE_BYTES = 300_000
_LONGEST_TYPESET = 20_000
_LONGEST_FILE_NAME = 80


class Pages:
    def __init__(self, marked: Marked) -> None:
        self._marked = marked
        self._templates = environment(TEMPLATES / "course")
        self._templates.filters.update(
            alone=functools.cache(self._standing_alone),
            typeset=self._typeset,
            number=number,
            points=lambda count: say_in_english("exercise.points", count=count),
        )
        self._templates.globals.update(
            book=marked.built.build.book,
            style=(DIST / "course.css").read_text(encoding="utf-8"),
            ticked_in=ticked_in,
            solution_of=solution_of,
            number_in_words=number_in_words,
        )

    def for_marking(self, by_eye: ByEye, file_name: str, table_digest: str) -> bytes:
        marked = self._marked
        scores = {
            question.name: [
                (paper, score)
                for paper in marked.all_papers
                for score in paper.scores
                if score.question is question
            ]
            for _, questions in marked.sheets
            for question in questions
        }
        given = {key: asdict(each) for key, each in by_eye.items()}
        return self._page(
            "marking.html",
            sheets=marked.sheets,
            scores=scores,
            data={"book": marked.built.build.book.id, "file": file_name, "marks": given},
            script=(DIST / "by-eye.js").read_text(encoding="utf-8"),
            table_digest=table_digest,
        )

    def feedback(self, shows_solutions: bool) -> Iterator[tuple[str, bytes]]:
        """A page for each student, by its file's name; and the zip that Moodle takes."""
        taken: set[str] = set()
        for_moodle = {}
        for student, papers in self._marked.papers.items():
            if papers:
                name = _file_name(student, self._marked, taken)
                page = self._page(
                    "feedback.html", student=student, papers=papers, shows_solutions=shows_solutions
                )
                if "_assignsubmission_file_" in name:
                    for_moodle[name] = page
                yield name, page
        if for_moodle:
            yield MOODLE_ZIP, pack(for_moodle)

    def report(self) -> bytes:
        def part_on(chapter: Chapter) -> list[Paper]:
            return [each for each in self._marked.all_papers if each.chapter is chapter]

        sheets = [
            (chapter, part_on(chapter), [summary_of(one, part_on(chapter)) for one in questions])
            for chapter, questions in self._marked.sheets
        ]
        missing = sum(not papers for papers in self._marked.papers.values())
        return self._page("report.html", sheets=sheets, missing=missing, bands=totals_in_bands)

    def _page(self, template: str, **values: object) -> bytes:
        return self._templates.get_template(template).render(values).encode(errors="replace")

    def _standing_alone(self, html: str) -> Markup:
        """Some of the book's own HTML."""
        built = self._marked.built

        def embedded(path: str) -> str:
            site = built.private_site
            if path not in site.files or site.size(path) > _LARGEST_IMAGE_BYTES:
                return "data:,"  # its description shows instead
            kind = mimetypes.guess_type(path)[0]
            return f"data:{kind};base64,{base64.b64encode(site.read(path)).decode()}"

        def typeset(found: re.Match[str]) -> str:
            return str(engine.call("marking", "mathml", unescape(found[2]), bool(found[1]), {}))

        page = self._marked.sheets[0][0].source.page
        html = with_images_at(with_links_outward(html, built.build.book, page), page, embedded)
        return Markup(FORMULA.sub(typeset, html))

    def _typeset(self, text: str) -> Markup:
        """A student's or a marker's words. They stay text, but for their formulas."""
        if len(text) > _LONGEST_TYPESET or not re.search(r"[$\\]", text):
            return Markup.escape(text)
        macros = dict(self._marked.built.build.book.macros)
        return Markup(engine.call("marking", "written", text, macros))


def _file_name(student: Student, marked: Marked, taken: set[str]) -> str:
    """Moodle knows whose a file is by its name: mod/assign/feedback/file/importziplib.php."""
    sender, enrolled, roster = student.sender, student.enrolled, marked.roster
    words = re.sub(r"[^\w-]+|_", " ", student.name).strip()[:_LONGEST_FILE_NAME] or "student"
    moodle_id = sender.id if sender and sender.platform == "Moodle" else ""
    if roster and roster.platform == "Moodle":
        moodle_id = enrolled.platform_id if enrolled else ""
    if moodle_id:
        return f"{words}_{moodle_id}_assignsubmission_file_feedback.html"
    own_id = re.sub(r"[^\w.@-]+|_", " ", student.id)[:_LONGEST_FILE_NAME]
    stem = name = words if student.id == student.name else f"{words} {own_id}".strip()
    count = 1
    while folded(name) in taken:
        count += 1
        name = f"{stem} ({count})"
    taken.add(folded(name))
    return f"{name}.html"
