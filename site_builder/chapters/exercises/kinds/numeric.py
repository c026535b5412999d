"""A part whose answer is a number."""

from collections.abc import Iterator
from html import escape

from site_builder.chapters.exercises.asked import Asked
from site_builder.chapters.exercises.kinds.kind import Fault, Kind, Rendering
from site_builder.chapters.exercises.parts import Part
from site_builder.chapters.exercises.targets import Targets, tolerance_in_words
from site_builder.core.strings import say_html, say_markdown, with_decimal_sign
from site_builder.markup.computing.values import in_prose
from site_builder.markup.syntax.blocks import Block, parse


class Numeric(Kind):
    name = "numeric"

    def is_written_in(self, part: Part) -> bool:
        return bool(part.one("answer"))

    def fault_in(self, part: Part, this: str) -> Fault | None:
        if part.all("wrong") and not part.one("answer"):
            return part.line, f"{this} has 'Wrong:' but no right answer; add 'Answer:'"
        return None

    def ask(self, now: Rendering, asked: Asked) -> None:
        right = _with_answer_named(now).right
        asked.answer = right.value, right.tolerance
        asked.precision = tolerance_in_words(now.part, right)
        super().ask(now, asked)

    def answer(self, now: Rendering, asked: Asked) -> None:
        asked.wrong = [
            (target.value, target.tolerance, now.doc.render(parse(feedback)))
            for target, feedback in _with_answer_named(now).wrong
        ]

    def form(self, name: str, asked: Asked, is_withheld: bool) -> tuple[str, str]:
        note = asked.precision and f' <span class="exercise-note">{escape(asked.precision)}</span>'
        right = _target(*asked.answer) if asked.answer and not is_withheld else ""
        box = f'<input type="text" autocomplete="off" spellcheck="false"{right}>'
        diagnoses = "".join(
            f"<div data-wrong{_target(value, tolerance)} hidden>{html}</div>"
            for value, tolerance, html in (() if is_withheld else asked.wrong)
        )
        label = f"{say_html('exercise.your_answer')} {box}{note}"
        return "numeric", f'<label class="exercise-number">{label}</label>{diagnoses}'

    def key(self, asked: Asked) -> str:
        return f"<p>{say_html('exercise.answer_is', answer=number_in_words(_value_of(asked)))}</p>"

    def notebook_key(self, part: Part, asked: Asked) -> Iterator[Block]:
        answer = with_decimal_sign(f"{_value_of(asked):.10g}")
        yield Block("paragraph", part.line, say_markdown("exercise.answer_is", answer=answer))


def number_in_words(value: float) -> str:
    return with_decimal_sign(in_prose(f"{value:.6g}" if isinstance(value, float) else str(value)))


def _with_answer_named(now: Rendering) -> Targets:
    assert now.targets, "a part with 'Answer:' has them"
    now.doc.script.set("answer", now.targets.right.value)
    return now.targets


def _value_of(asked: Asked) -> float:
    assert asked.answer, "`ask` has set it"
    return asked.answer[0]


def _target(value: float, tolerance: float) -> str:
    return f' data-value="{escape(repr(value))}" data-tolerance="{tolerance!r}"'
