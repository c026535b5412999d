"""Whether an exercise has what its kind needs."""

import re

from site_builder.chapters.exercises.parts import NEEDED_CODE, Part, Written, is_ticked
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
    ways = [bool(way) for way in (part.one("answer"), part.options, part.code)]
    reveal, given, line = part.one("reveal"), part.one("given"), part.line
    this = f"part ({part.letter})" if part.letter else "this exercise"
    lacking = [role for role in NEEDED_CODE if role not in part.code]
    if part.letter and given:
        return given[0].number, "the parts share their numbers; move this 'Given:' above (a)"
    if not part.question and len(given) > 1:
        return line, f"{this} asks nothing; end 'Given:' with a blank line before the question"
    if not part.question and not has_stem:
        return line, f"{this} asks nothing; indent a question under it by four spaces"
    if sum(ways) > 1 or (reveal and part.code):
        return line, f"{this} is of two kinds; give it one of 'Answer:', options or code"
    if part.all("wrong") and not part.one("answer"):
        return line, f"{this} has 'Wrong:' but no right answer; add 'Answer:'"
    if reveal and not re.search(r"\]\(sim:|!!! sim ", join(reveal)):
        return reveal[0].number, "this 'Reveal:' shows no sim; add [words](sim:NAME?x=1)"
    if not (any(ways) or reveal or part.one("solution") or part.one("rubric")):
        return line, f"{this} has no answer; add 'Answer:', options, code or 'Solution:'"
    if (part.code or part.wrong_programs) and lacking:
        return line, f"{this} has no {lacking[0]}; add a ```python {lacking[0]} block"
    if part.options and not any(map(is_ticked, part.options)):
        return part.options[0].line, "no option is marked right; tick one with [x]"
    return None
