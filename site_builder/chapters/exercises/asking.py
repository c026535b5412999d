"""Renders an exercise with one set of numbers: first all that it asks, and then its answers."""

import json
import re
from dataclasses import dataclass, field
from html import escape
from types import ModuleType
from typing import Any

from site_builder.book.running.modules import PACKAGES
from site_builder.chapters.exercises.asked import Asked
from site_builder.chapters.exercises.draws import Numbers
from site_builder.chapters.exercises.fingerprints import (
    fingerprint_of,
    rule_of,
    source_fingerprint_of,
)
from site_builder.chapters.exercises.kinds import kind_asked, kind_written
from site_builder.chapters.exercises.kinds.kind import Rendering, in_one_line
from site_builder.chapters.exercises.mentions import names_behind, names_in
from site_builder.chapters.exercises.parts import Written
from site_builder.chapters.exercises.points import Worth
from site_builder.chapters.exercises.programs import Programs
from site_builder.chapters.reader_code import own_series
from site_builder.markup.computing.copies import on_copies
from site_builder.markup.computing.script import Script
from site_builder.markup.document import Document
from site_builder.markup.rendered import SLOT, map_text
from site_builder.markup.syntax.blocks import parse
from site_builder.markup.syntax.lines import Line
from site_builder.markup.syntax.macros import expand_macros


@dataclass
class Asking:
    doc: Document
    written: Written
    worths: list[Worth]
    _programs: Programs = field(init=False)
    _is_computed: list[bool] = field(init=False)
    _mentioned: set[str] = field(init=False)

    def __post_init__(self) -> None:
        written = self.written
        self._programs = Programs(self.doc, written)
        self._is_computed = [
            _any_from_outside(self.doc.script, sorted(names_behind(written, part)))
            for part in written.parts
        ]
        self._mentioned = names_in(written.block.children)

    def with_numbers(self, numbers: Numbers) -> list[Asked]:
        doc, script, parts = self.doc, self.doc.script, self.written.parts
        with script.scope(**numbers.names), own_series(doc):
            stem = doc.render(self.written.stem)
            renderings = [
                Rendering(doc, part, targets, self._programs)
                for part, targets in zip(parts, numbers.targets, strict=True)
            ]
            all_asked = [
                self._question(at, now, stem, numbers) for at, now in enumerate(renderings)
            ]
            # A solution that sorts a list must not change the next question, which students saw.
            with (
                on_copies(script.names, self._mentioned) as copies,
                script.scope(**copies),
                doc.privately(),
            ):
                for each in zip(all_asked, renderings, self.worths, strict=True):
                    self._add_answers(*each)
        return all_asked

    def _question(self, at: int, now: Rendering, stem: str, numbers: Numbers) -> Asked:
        doc, part, kind = self.doc, now.part, kind_written(now.part)
        asked = Asked(part.letter, kind.name, self.worths[at].points, stem)
        kind.ask(now, asked)
        asked.is_computed = self._is_computed[at] or numbers.is_random
        asked.fingerprint = fingerprint_of(doc, asked)
        asked.source_fingerprint = source_fingerprint_of(part)
        return asked

    def _add_answers(self, asked: Asked, now: Rendering, worth: Worth) -> None:
        doc, part = self.doc, now.part

        def rendered(lines: list[Line]) -> str:
            return doc.render(parse(lines))

        asked.rule = rule_of(part)
        kind_asked(asked).answer(now, asked)
        asked.hints = [rendered(lines) for lines in part.all("hint")]
        asked.reveal, asked.solution = rendered(part.one("reveal")), rendered(part.one("solution"))
        asked.guidance = doc.render(worth.guidance)
        asked.criteria = [(share, in_one_line(doc.render(each))) for share, each in worth.criteria]


def as_data(doc: Document, asked: Asked) -> dict[str, Any]:
    """With each formula as its TeX."""

    def in_tex(found: re.Match[str]) -> str:
        slot = doc.result.slots[found[1]]
        if slot.kind not in ("math", "display"):
            return found[0]
        macros = {**doc.build.book.macros, **json.loads(slot.details[0] if slot.details else "{}")}
        tex = escape(" ".join(expand_macros(slot.text, macros).split()), quote=False)
        return f'<span class="tex{" display" * (slot.kind == "display")}">{tex}</span>'

    data: dict[str, Any] = map_text(asked.to_json(), lambda html: SLOT.sub(in_tex, html))
    return data


def _any_from_outside(script: Script, names: list[str]) -> bool:
    return script.ask(
        ["from outside", names], lambda: any(_is_from_outside(name, script.names) for name in names)
    )


def _is_from_outside(name: str, names: dict[str, object]) -> bool:
    value = names.get(name)
    if isinstance(value, ModuleType):
        return value.__name__.partition(".")[0] in PACKAGES
    return name in names or name in ("open", *PACKAGES)
