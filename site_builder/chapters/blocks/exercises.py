"""An exercise as HTML. Scripts only add the checking: all of its text is in the page."""

import re
from dataclasses import replace
from typing import NamedTuple

from site_builder.chapters.exercises import forms
from site_builder.chapters.exercises.asked import Asked, as_data
from site_builder.chapters.exercises.code import check_code
from site_builder.chapters.exercises.in_notebook import notebook_blocks
from site_builder.chapters.exercises.numeric import Numbers, draw_numbers
from site_builder.chapters.exercises.parts import CODE_ROLES, Parts, read_parts
from site_builder.chapters.reader_code import own_series
from site_builder.core.cache import digest
from site_builder.markup.callouts import read_opener
from site_builder.markup.document import Document
from site_builder.markup.fences import role_of
from site_builder.markup.inline import render_inline
from site_builder.markup.rendered import Exercise
from site_builder.markup.syntax.blocks import Block, parse, walk
from site_builder.markup.syntax.lines import TASK, join


class _Shown(NamedTuple):
    kind: str
    html: str  # below the title
    solution: str
    asked: Asked


def render_exercise(doc: Document, block: Block) -> str:
    _, name, title = read_opener(block)
    if not re.fullmatch(r"[\w-]+", name, re.ASCII):
        fix = """write !!! exercise my-name "Its title", with letters, digits and hyphens"""
        doc.report(block.line, f"an exercise needs a name, which keys readers' progress; {fix}")
        return ""
    parts = read_parts(doc, block)
    if not _is_sound(doc, parts, block.line):
        return ""
    number = doc.next_number("exercise")
    anchor = doc.label(f"ex:{name}", number, block.line)
    first, *others = draw_numbers(doc, name, parts)
    spare = []
    for numbers in () if doc.is_withheld else others:
        with doc.rehearsal():
            spare.append(_body(doc, name, parts, numbers, renewable=True))
    shown = (
        _homework(doc, name, parts, first)
        if doc.is_withheld
        else _body(doc, name, parts, first, bool(others))
    )
    named = f"Exercise {number}: {title}" if title else f"Exercise {number}"
    doc.emitted[block.line] = tuple(
        notebook_blocks(named, block.line, parts, first, doc.is_withheld)
    )
    sets = [] if doc.is_withheld else [as_data(doc, each.asked) for each in (shown, *spare)]
    fingerprint = _fingerprint(parts)
    doc.result.exercises.append(
        Exercise(name, number, block.line, shown.solution, shown.kind, fingerprint, sets)
    )
    attributes = f'id="{anchor}" data-exercise="{name}" data-kind="{shown.kind}"'
    if doc.is_withheld:
        attributes += f' data-withheld="{fingerprint}"'
    if spare:
        bodies = (each.html for each in (*spare, shown))
        file = doc.slot("loadable", block.line, f"exercises/{name}.json", *bodies)
        attributes += f' data-sets="{file}"'
    words = render_inline(doc, title or "", block.line)
    heading = f'<span class="number">Exercise {number}</span> <span>{words}</span>'
    return (
        f'<div class="exercise" {attributes} role="group" aria-label="Exercise {number}">'
        f'<p class="exercise-title">{heading} <span class="exercise-done" hidden>Done</span></p>'
        f'<div class="exercise-body">{shown.html}</div></div>'
    )


def _is_sound(doc: Document, parts: Parts, line: int) -> bool:
    ways = [bool(way) for way in (parts.one("answer"), parts.options, parts.code)]
    reveal = parts.one("reveal")
    if not parts.question and len(parts.one("given")) > 1:
        fault = "this exercise asks nothing; end 'Given:' with a blank line before the question"
    elif not parts.question:
        fault = "this exercise asks nothing; indent a question under it by four spaces"
    elif sum(ways) > 1 or (reveal and parts.code):
        fault = "this exercise is of two kinds; give it one of 'Answer:', options or code"
    elif parts.all("wrong") and not parts.one("answer"):
        fault = "this exercise has 'Wrong:' but no right answer; add 'Answer:'"
    elif reveal and not re.search(r"\]\(sim:|!!! sim ", join(reveal)):
        line, fault = reveal[0].number, "this 'Reveal:' shows no sim; add [words](sim:NAME?x=1)"
    elif not (any(ways) or reveal or parts.one("solution")):
        fault = "this exercise has no answer; add 'Answer:', options, code or 'Solution:'"
    else:
        return not (parts.code or parts.wrong_programs) or check_code(doc, parts, line)
    doc.report(line, fault)
    return False


def _body(doc: Document, name: str, parts: Parts, numbers: Numbers, renewable: bool) -> _Shown:
    with doc.script.scope(**numbers.names), own_series(doc):
        question = doc.render(parts.question)
        form = _form(doc, name, parts, numbers)
        hints = [doc.render(parse(lines)) for lines in parts.all("hint")]
        reveal = doc.render(parse(parts.one("reveal")))
        worked = doc.render(parse(parts.one("solution")))
    solution = (
        (f'<div class="exercise-reveal">{reveal}</div>' if reveal else "") + form.key + worked
    )
    buttons = ""
    if form.kind not in ("code", "open"):
        verb = "Reveal" if reveal else "Check"
        buttons = (
            f'<button type="button" class="button primary" data-action="check">{verb}</button>'
        )
    if renewable:
        buttons += '<button type="button" class="button" data-action="renew">New numbers</button>'
    folds = [
        _folded("hint", f"Hint {count}" if len(hints) > 1 else "Hint", hint)
        for count, hint in enumerate(hints, 1)
    ]
    folds.append(_folded("solution", "Solution", solution))
    html = (
        f'<div class="exercise-question">{question}</div>'
        f'<div class="exercise-form" data-form="{form.kind}">{form.html}'
        + (f'<div class="exercise-tools">{buttons}</div>' if buttons else "")
        + f'</div><div class="exercise-feedback" role="status"></div>{"".join(folds)}'
    )
    asked = replace(form.asked, question=question, hints=hints, solution=worked)
    return _Shown("predict" if reveal else form.kind, html, solution, asked)


def _homework(doc: Document, name: str, parts: Parts, numbers: Numbers) -> _Shown:
    """What is withheld is never rendered, so nothing that it names can reach the site."""
    with doc.script.scope(**numbers.names), own_series(doc):
        question = doc.render(parts.question)
        form = _form(doc, name, parts, numbers)
    html = (
        f'<div class="exercise-question">{question}</div>'
        f'<div class="exercise-form" data-form="{form.kind}">{form.html}</div>'
    )
    return _Shown("open" if form.kind == "words" else form.kind, html, "", Asked())


def _fingerprint(parts: Parts) -> str:
    options = (TASK.sub("", option.children[0].text) for option in parts.options)
    texts = [*(block.text for block in walk(parts.question)), *options, join(parts.one("given"))]
    return digest(" ".join(" ".join(texts).split()))[:8]


def _form(doc: Document, name: str, parts: Parts, numbers: Numbers) -> forms.Form:
    if numbers.answer:
        return forms.number_form(doc, parts, numbers, numbers.answer)
    if parts.options:
        return forms.choice_form(doc, name, parts.options)
    if parts.code:
        return forms.code_form(doc, parts)
    if doc.is_withheld:
        return forms.words_form("Your answer", rows=6)
    return forms.words_form("Your prediction", rows=2) if parts.one("reveal") else forms.open_form()


def _folded(kind: str, title: str, html: str) -> str:
    return f'<details class="exercise-{kind}"><summary>{title}</summary>{html}</details>'


def _misplaced(doc: Document, block: Block) -> str:
    role = role_of(block)
    doc.report(block.line, f"a '{role}' block belongs in an exercise; indent it under one")
    return ""


CALLOUTS = {"exercise": render_exercise}
FENCES = dict.fromkeys(CODE_ROLES, _misplaced)
