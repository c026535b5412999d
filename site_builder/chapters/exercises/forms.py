"""An exercise's body as HTML: to practise on, with its answers, or as homework, with none."""

from collections.abc import Sequence
from html import escape

from site_builder.chapters.exercises.asked import Asked, Program, part_name
from site_builder.chapters.reader_code import cell_html
from site_builder.core.text import points_in_words
from site_builder.markup.computing.values import in_prose
from site_builder.markup.highlight import highlight

_RENEW = '<button type="button" class="button" data-action="renew">New numbers</button>'


def practice_body(name: str, parts: Sequence[Asked], shows_points: bool, renewable: bool) -> str:
    renew = _RENEW * renewable
    if not parts[0].letter:
        return _for_practice(name, parts[0], renew)
    lettered = _lettered(parts, [_for_practice(name, each, "") for each in parts], shows_points)
    return lettered + _tools(renew)


def homework_body(name: str, parts: Sequence[Asked]) -> str:
    bodies = [_asking(each, *_field(name, each, is_withheld=True)) for each in parts]
    return _lettered(parts, bodies, shows_points=True) if parts[0].letter else bodies[0]


def solution_of(asked: Asked) -> str:
    """All that is known of the answer."""
    reveal = f'<div class="exercise-reveal">{asked.reveal}</div>' if asked.reveal else ""
    criteria = "".join(
        f"<li><strong>{points_in_words(points)}.</strong> {words}</li>"
        for points, words in asked.criteria
    )
    rubric = asked.guidance + (criteria and f'<ul class="exercise-rubric">{criteria}</ul>')
    return reveal + _key(asked) + asked.solution + rubric


def whole_solution(parts: Sequence[Asked]) -> str:
    if not parts[0].letter:
        return solution_of(parts[0])
    return "".join(_part(each, solution_of(each), "") for each in parts)


def points_label(points: float) -> str:
    return f'<span class="exercise-points">{points_in_words(points)}</span>'


def number_in_words(value: float) -> str:
    return in_prose(f"{value:.6g}" if isinstance(value, float) else str(value))


def _lettered(parts: Sequence[Asked], bodies: Sequence[str], shows_points: bool) -> str:
    stem = f'<div class="exercise-question">{parts[0].stem}</div>'
    return stem + "".join(
        _part(asked, body, points_label(asked.points) * shows_points)
        for asked, body in zip(parts, bodies, strict=True)
    )


def _part(asked: Asked, html: str, points: str) -> str:
    letter = asked.letter
    return (
        f'<div class="exercise-part" data-part="{letter}" role="group" aria-label="Part {letter}">'
        f'<span class="exercise-letter">({letter})</span>{points}{html}</div>'
    )


def _asking(asked: Asked, form: str, field: str) -> str:
    tie = f' data-asked="{asked.fingerprint}"' if asked.fingerprint else ""
    return (
        f'<div class="exercise-question">{asked.question}</div>'
        f'<div class="exercise-form" data-form="{form}"{tie}>{field}</div>'
    )


def _for_practice(name: str, asked: Asked, renew: str) -> str:
    form, field = _field(name, asked, is_withheld=False)
    verb = "Reveal" if asked.reveal else "Check"
    check = f'<button type="button" class="button primary" data-action="check">{verb}</button>'
    hints = (
        _folded("hint", f"Hint {count}" if len(asked.hints) > 1 else "Hint", hint)
        for count, hint in enumerate(asked.hints, 1)
    )
    return (
        _asking(asked, form, field + _tools(check * (form not in ("code", "open")) + renew))
        + f'<div class="exercise-feedback" role="status"></div>{"".join(hints)}'
        + _folded("solution", "Solution", solution_of(asked))
    )


def _field(name: str, asked: Asked, is_withheld: bool) -> tuple[str, str]:
    """The kind of form in which the reader answers, and its HTML."""
    if asked.answer:
        return "numeric", _number(asked, None if is_withheld else asked.answer)
    if asked.options:
        return "choice", _options(part_name(name, asked.letter), asked, is_withheld)
    if asked.program:
        return "code", _editor(asked.program, is_withheld)
    if is_withheld or asked.reveal:
        label, rows = ("Your answer", 6) if is_withheld else ("Your prediction", 2)
        box = f'<textarea rows="{rows}"></textarea>'
        return "words", f'<label class="exercise-words">{label} {box}</label>'
    tick = '<input type="checkbox"> I have worked this out'
    return "open", f'<label class="exercise-tick">{tick}</label>'


def _number(asked: Asked, answer: tuple[float, float] | None) -> str:
    def target(value: float, tolerance: float) -> str:
        return f' data-value="{escape(repr(value))}" data-tolerance="{tolerance!r}"'

    note = f' <span class="exercise-note">{asked.precision}</span>' if asked.precision else ""
    right = target(*answer) if answer else ""
    box = f'<input type="text" autocomplete="off" spellcheck="false"{right}>'
    diagnoses = "".join(
        f"<div data-wrong{target(value, tolerance)} hidden>{html}</div>"
        for value, tolerance, html in (asked.wrong if answer else ())
    )
    return f'<label class="exercise-number">Your answer {box}{note}</label>{diagnoses}'


def _options(name: str, asked: Asked, is_withheld: bool) -> str:
    several = sum(is_right for _, is_right, _ in asked.options) > 1
    box = f'type="{"checkbox" if several else "radio"}" name="exercise-{name}"'
    items = "".join(
        f"<li><label><input {box}{' data-right' * (is_right and not is_withheld)}>"
        f"<span>{words}</span></label></li>"
        for words, is_right, _ in asked.options
    )
    legend = "Choose all that apply" if several else "Choose one"
    hidden = "" if several else ' class="visually-hidden"'
    return (
        f'<fieldset class="exercise-options"><legend{hidden}>{legend}</legend>'
        f'<ol type="a">{items}</ol></fieldset>'
    )


def _editor(program: Program, is_withheld: bool) -> str:
    tests = program.tests_shown(is_withheld)
    if not tests:
        return cell_html(program.starter, "Run")
    title = "Tests to try. Others decide the mark" if is_withheld else "The tests"
    own = f' data-own-builtins="{" ".join(program.own_builtins)}"' if program.own_builtins else ""
    listing = f"<summary>{title}</summary>{highlight(tests, 'python')}"
    cell = cell_html(program.starter, "Run the tests")
    return f'{cell}<details class="exercise-tests"{own}>{listing}</details>'


def _key(asked: Asked) -> str:
    if asked.answer:
        return f"<p>The answer is {number_in_words(asked.answer[0])}.</p>"
    if asked.program:
        return highlight(asked.program.solution, "python")
    verdicts = "".join(
        f"<li><strong>{'Right' if is_right else 'Wrong'}.</strong>"
        f' <div class="exercise-reason">{reason}</div></li>'
        for _, is_right, reason in asked.options
    )
    return verdicts and f'<ol class="exercise-key" type="a">{verdicts}</ol>'


def _tools(buttons: str) -> str:
    return buttons and f'<div class="exercise-tools">{buttons}</div>'


def _folded(kind: str, title: str, html: str) -> str:
    return f'<details class="exercise-{kind}"><summary>{title}</summary>{html}</details>'
