"""An exercise's body as HTML: to practise on, with its answers, or as homework, with none."""

from collections.abc import Sequence

from site_builder.chapters.exercises.asked import Asked
from site_builder.chapters.exercises.kinds import kind_asked
from site_builder.core.strings import say_html


def practice_body(name: str, parts: Sequence[Asked], shows_points: bool, renewable: bool) -> str:
    label = say_html("exercise.renew")
    renew = f'<button type="button" class="button" data-action="renew">{label}</button>' * renewable
    if not parts[0].letter:
        return _for_practice(name, parts[0], renew)
    lettered = _lettered(parts, [_for_practice(name, each, "") for each in parts], shows_points)
    return lettered + _tools(renew)


def homework_body(name: str, parts: Sequence[Asked]) -> str:
    bodies = [_asking(each, *kind_asked(each).form(name, each, is_withheld=True)) for each in parts]
    return _lettered(parts, bodies, shows_points=True) if parts[0].letter else bodies[0]


def solution_of(asked: Asked) -> str:
    """All that is known of the answer."""
    reveal = f'<div class="exercise-reveal">{asked.reveal}</div>' if asked.reveal else ""
    criteria = "".join(
        f"<li><strong>{say_html('exercise.points', count=points)}.</strong> {words}</li>"
        for points, words in asked.criteria
    )
    rubric = asked.guidance + (criteria and f'<ul class="exercise-rubric">{criteria}</ul>')
    return reveal + kind_asked(asked).key(asked) + asked.solution + rubric


def whole_solution(parts: Sequence[Asked]) -> str:
    if not parts[0].letter:
        return solution_of(parts[0])
    return "".join(_part(each, solution_of(each), "") for each in parts)


def points_label(points: float) -> str:
    return f'<span class="exercise-points">{say_html("exercise.points", count=points)}</span>'


def _lettered(parts: Sequence[Asked], bodies: Sequence[str], shows_points: bool) -> str:
    stem = f'<div class="exercise-question">{parts[0].stem}</div>'
    return stem + "".join(
        _part(asked, body, points_label(asked.points) * shows_points)
        for asked, body in zip(parts, bodies, strict=True)
    )


def _part(asked: Asked, html: str, points: str) -> str:
    letter, label = asked.letter, say_html("exercise.part", letter=asked.letter)
    return (
        f'<div class="exercise-part" data-part="{letter}" role="group" aria-label="{label}">'
        f'<span class="exercise-letter">({letter})</span>{points}{html}</div>'
    )


def _asking(asked: Asked, form: str, field: str) -> str:
    tie = f' data-asked="{asked.fingerprint}"' if asked.fingerprint else ""
    return (
        f'<div class="exercise-question">{asked.question}</div>'
        f'<div class="exercise-form" data-form="{form}"{tie}>{field}</div>'
    )


def _for_practice(name: str, asked: Asked, renew: str) -> str:
    form, field = kind_asked(asked).form(name, asked, is_withheld=False)
    verb = say_html("exercise.reveal" if asked.reveal else "exercise.check")
    check = f'<button type="button" class="button primary" data-action="check">{verb}</button>'
    hint_key = "exercise.numbered_hint" if len(asked.hints) > 1 else "exercise.hint"
    hints = (
        _folded("hint", say_html(hint_key, number=number), hint)
        for number, hint in enumerate(asked.hints, 1)
    )
    return (
        _asking(asked, form, field + _tools(check * (form not in ("code", "open")) + renew))
        + f'<div class="exercise-feedback" role="status"></div>{"".join(hints)}'
        + _folded("solution", say_html("exercise.solution"), solution_of(asked))
    )


def _tools(buttons: str) -> str:
    return buttons and f'<div class="exercise-tools">{buttons}</div>'


def _folded(kind: str, title: str, html: str) -> str:
    return f'<details class="exercise-{kind}"><summary>{title}</summary>{html}</details>'
