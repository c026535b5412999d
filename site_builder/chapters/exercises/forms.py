"""The part of an exercise in which the reader answers, and the key to it, for each kind."""

from dataclasses import dataclass, field, replace
from html import escape

from site_builder.chapters.exercises.asked import Asked
from site_builder.chapters.exercises.numeric import Numbers, Target, tolerance_in_words
from site_builder.chapters.exercises.parts import Parts
from site_builder.chapters.reader_code import cell_html
from site_builder.markup.computing.values import in_prose
from site_builder.markup.document import Document
from site_builder.markup.highlight import highlight
from site_builder.markup.syntax.blocks import Block, parse
from site_builder.markup.syntax.lines import TASK


@dataclass(frozen=True)
class Form:
    kind: str
    html: str
    key: str = ""  # the right answer, as the solution states it
    asked: Asked = field(default_factory=Asked)


def number_form(doc: Document, parts: Parts, numbers: Numbers, answer: Target) -> Form:
    precision = tolerance_in_words(parts, answer)
    note = f' <span class="exercise-note">{precision}</span>' if precision else ""
    field = '<label class="exercise-number">Your answer <input type="text" autocomplete="off" '
    if doc.is_withheld:
        return Form("numeric", f'{field}spellcheck="false">{note}</label>')
    wrong = [(target, doc.render(parse(lines))) for target, lines in numbers.wrong]
    diagnoses = "".join(
        f"<div data-wrong {_attributes(to)} hidden>{html}</div>" for to, html in wrong
    )
    html = f'{field}spellcheck="false" {_attributes(answer)}>{note}</label>{diagnoses}'
    shown = f"{answer.value:.6g}" if isinstance(answer.value, float) else str(answer.value)
    usual = [(target.value, target.tolerance, feedback) for target, feedback in wrong]
    asked = Asked(answer=(answer.value, answer.tolerance), precision=precision, wrong=usual)
    return Form("numeric", html, f"<p>The answer is {in_prose(shown)}.</p>", asked)


def choice_form(doc: Document, name: str, options: tuple[Block, ...]) -> Form:
    ticks = [option.children[0].text.lower().startswith("[x]") for option in options]
    if not any(ticks):
        doc.report(options[0].line, "no option is marked right; tick one with [x]")
    several = sum(ticks) > 1
    box = f'type="{"checkbox" if several else "radio"}" name="exercise-{name}"'
    rows = [_option(doc, option, tick) for option, tick in zip(options, ticks, strict=True)]
    items = "".join(
        f"<li><label><input {box}{' data-right' * is_right}><span>{words}</span></label></li>"
        for words, is_right, _ in rows
    )
    key = "".join(
        f"<li><strong>{'Right' if is_right else 'Wrong'}.</strong>"
        f' <div class="exercise-reason">{reason}</div></li>'
        for _, is_right, reason in rows
    )
    legend = "Choose all that apply" if several else "Choose one"
    hidden = "" if several else ' class="visually-hidden"'
    html = (
        f'<fieldset class="exercise-options"><legend{hidden}>{legend}</legend>'
        f'<ol type="a">{items}</ol></fieldset>'
    )
    return Form(
        "choice", html, f'<ol class="exercise-key" type="a">{key}</ol>', Asked(options=rows)
    )


def _option(doc: Document, option: Block, is_right: bool) -> tuple[str, bool, str]:
    first, *rest = option.children
    blocks = [replace(first, text=TASK.sub("", first.text, count=1)), *rest]
    words = doc.render([block for block in blocks if block.kind != "quote"])
    words = words.replace("</p>\n<p>", "<br>").replace("<p>", "").replace("</p>", "")
    if doc.is_withheld:
        return words, False, ""
    reasons = [each for block in blocks if block.kind == "quote" for each in block.children]
    return words, is_right, doc.render(reasons)


def code_form(doc: Document, parts: Parts) -> Form:
    code = parts.code
    if doc.is_withheld:  # tests are full of answers
        return Form("code", cell_html(code["starter"].text, "Run"))
    tests = highlight(code["tests"].text, "python")
    html = cell_html(code["starter"].text, "Run the tests")
    own = f' data-own-builtins="{" ".join(parts.own_builtins)}"' if parts.own_builtins else ""
    html += f'<details class="exercise-tests"{own}><summary>The tests</summary>{tests}</details>'
    key = highlight(code["solution"].text, "python")
    return Form("code", html, key, Asked(tests=code["tests"].text, own_builtins=parts.own_builtins))


def words_form(label: str, rows: int) -> Form:
    box = f'<textarea rows="{rows}"></textarea>'
    return Form("words", f'<label class="exercise-words">{label} {box}</label>')


def open_form() -> Form:
    box = '<input type="checkbox">'
    return Form("open", f'<label class="exercise-tick">{box} I have worked this out</label>')


def _attributes(target: Target) -> str:
    return f'data-value="{escape(repr(target.value))}" data-tolerance="{target.tolerance!r}"'
