"""Whether an exercise has what its kind needs."""

import re

from site_builder.chapters.exercises.kinds import KINDS, kinds_written
from site_builder.chapters.exercises.parts import Part, Written
from site_builder.markup.document import Document
from site_builder.markup.syntax.lines import join


def is_sound(doc: Document, written: Written) -> bool:
    """What is wrong is reported."""
    faults = [_fault_of(part, has_stem=bool(written.stem)) for part in written.parts]
    if written.lead and written.lead.is_answered:
        fix = "move each answer, hint or solution under its letter"
        faults.append((written.lead.line, f"this exercise has parts; {fix}"))
    for line, fault in filter(None, faults):
        doc.report(line, fault)
    return not any(faults)


def _fault_of(part: Part, has_stem: bool) -> tuple[int, str] | None:
    kinds = kinds_written(part)
    reveal, given, line = part.one("reveal"), part.one("given"), part.line
    this = f"part ({part.letter})" if part.letter else "this exercise"
    if part.letter and given:
        return given[0].number, "the parts share their numbers; move this 'Given:' above (a)"
    if not part.question and len(given) > 1:
        return line, f"{this} asks nothing; end 'Given:' with a blank line before the question"
    if not part.question and not has_stem:
        return line, f"{this} asks nothing; indent a question under it by four spaces"
    if len(kinds) > 1 or (reveal and part.code):
        return line, f"{this} is of two kinds; give it one of 'Answer:', options or code"
    for fault in filter(None, (kind.fault_in(part, this) for kind in KINDS.values())):
        return fault
    if reveal and not re.search(r"\]\(sim:|!!! sim ", join(reveal)):
        return reveal[0].number, "this 'Reveal:' shows no sim; add [words](sim:NAME?x=1)"
    if not (kinds or reveal or part.one("solution") or part.one("rubric")):
        return line, f"{this} has no answer; add 'Answer:', options, code or 'Solution:'"
    return None
