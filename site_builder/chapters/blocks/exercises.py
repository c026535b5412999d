"""An exercise as HTML. Scripts only add the checking: all of its text is in the page."""

import re

from site_builder.chapters.exercises import forms
from site_builder.chapters.exercises.asked import Asked
from site_builder.chapters.exercises.asking import Asking, as_data
from site_builder.chapters.exercises.draws import first_numbers, other_numbers
from site_builder.chapters.exercises.giveaways import check_exercise
from site_builder.chapters.exercises.in_notebook import notebook_blocks
from site_builder.chapters.exercises.parts import CODE_ROLES, Written, read_exercise
from site_builder.chapters.exercises.points import worth_of_parts
from site_builder.chapters.exercises.soundness import is_sound
from site_builder.core.strings import say_html, say_markdown
from site_builder.markup.callouts import read_opener
from site_builder.markup.document import Document
from site_builder.markup.fences import role_of
from site_builder.markup.inline import render_inline
from site_builder.markup.rendered import Exercise
from site_builder.markup.syntax.blocks import Block


def render_exercise(doc: Document, block: Block) -> str:
    _, name, title = read_opener(block)
    if not re.fullmatch(r"[\w-]+", name, re.ASCII):
        fix = """write !!! exercise my-name "Its title", with letters, digits and hyphens"""
        doc.report(block.line, f"an exercise needs a name, which keys readers' progress; {fix}")
        return ""
    written = read_exercise(doc, name, block)
    if doc.is_withheld:
        check_exercise(doc, written)
    if not is_sound(doc, written):
        return ""
    number = doc.next_number("exercise")
    anchor = doc.label(f"ex:{name}", number, block.line)
    worths = worth_of_parts(doc, written)
    shows_points = doc.is_withheld or any(each.is_stated for each in worths)
    sets = _sets(Asking(doc, written, worths))
    shown, *spare = (
        forms.homework_body(name, parts)
        if doc.is_withheld
        else forms.practice_body(name, parts, shows_points, renewable=len(sets) > 1)
        for parts in sets
    )
    named = say_markdown(
        "notebook.exercise" if title else "name.exercise", number=number, title=title
    )
    doc.emitted[block.line] = tuple(notebook_blocks(named, written, sets[0], doc.is_withheld))
    words = render_inline(doc, title or "", block.line)
    solution = "" if doc.is_withheld else forms.whole_solution(sets[0])
    data = [[as_data(doc, asked) for asked in parts] for parts in sets]
    doc.result.exercises.append(Exercise(name, number, block.line, words, solution, data))

    attributes = f'id="{anchor}" data-exercise="{name}" data-kind="{_kind(doc, written, sets[0])}"'
    attributes += " data-withheld" * doc.is_withheld
    if spare:
        file = doc.slot("loadable", block.line, f"exercises/{name}.json", *spare, shown)
        attributes += f' data-sets="{file}"'
    label, done = say_html("name.exercise", number=number), say_html("exercise.done")
    heading = f'<span class="number">{label}</span> <span>{words}</span>'
    heading += forms.points_label(sum(each.points for each in worths)) * shows_points
    return (
        f'<div class="exercise" {attributes} role="group" aria-label="{label}">'
        f'<p class="exercise-title">{heading} <span class="exercise-done" hidden>{done}</span></p>'
        f'<div class="exercise-body">{shown}</div></div>'
    )


def _sets(asking: Asking) -> list[list[Asked]]:
    """The first is rendered last, so that it is the one that uses up numbers and ids."""
    doc, spare = asking.doc, []
    first = first_numbers(doc, asking.written)
    for numbers in other_numbers(doc, asking.written, first):
        with doc.rehearsal():
            spare.append(asking.with_numbers(numbers))
    return [asking.with_numbers(first), *spare]


def _kind(doc: Document, written: Written, parts: list[Asked]) -> str:
    if written.lead:
        return "parts"
    return "predict" if parts[0].reveal and not doc.is_withheld else parts[0].kind


def _misplaced(doc: Document, block: Block) -> str:
    role = role_of(block)
    doc.report(block.line, f"a '{role}' block belongs in an exercise; indent it under one")
    return ""


CALLOUTS = {"exercise": render_exercise}
FENCES = dict.fromkeys(CODE_ROLES, _misplaced)
