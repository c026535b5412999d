"""A part with options, of which one or more are right."""

from collections.abc import Iterator
from dataclasses import replace
from string import ascii_lowercase

from site_builder.chapters.exercises.asked import Asked, part_name
from site_builder.chapters.exercises.kinds.kind import Fault, Kind, Rendering, in_one_line
from site_builder.chapters.exercises.parts import Part, is_ticked, reason_for, words_of
from site_builder.core.strings import say_html, say_markdown
from site_builder.markup.syntax.blocks import Block


class Choice(Kind):
    name = "choice"

    def is_written_in(self, part: Part) -> bool:
        return bool(part.options)

    def fault_in(self, part: Part, this: str) -> Fault | None:
        if part.options and not any(map(is_ticked, part.options)):
            return part.options[0].line, "no option is marked right; tick one with [x]"
        return None

    def ask(self, now: Rendering, asked: Asked) -> None:
        super().ask(now, asked)
        asked.options = [
            (in_one_line(now.doc.render(words_of(option))), is_ticked(option), "")
            for option in now.part.options
        ]

    def answer(self, now: Rendering, asked: Asked) -> None:
        asked.options = [
            (words, is_right, now.doc.render(reason_for(option)))
            for (words, is_right, _), option in zip(asked.options, now.part.options, strict=True)
        ]

    def form(self, name: str, asked: Asked, is_withheld: bool) -> tuple[str, str]:
        several = sum(is_right for _, is_right, _ in asked.options) > 1
        kind = "checkbox" if several else "radio"
        box = f'type="{kind}" name="exercise-{part_name(name, asked.letter)}"'
        items = "".join(
            f"<li><label><input {box}{' data-right' if is_right and not is_withheld else ''}>"
            f"<span>{words}</span></label></li>"
            for words, is_right, _ in asked.options
        )
        legend = say_html("exercise.choose_several" if several else "exercise.choose_one")
        hidden = "" if several else ' class="visually-hidden"'
        return "choice", (
            f'<fieldset class="exercise-options"><legend{hidden}>{legend}</legend>'
            f'<ol type="a">{items}</ol></fieldset>'
        )

    def key(self, asked: Asked) -> str:
        verdicts = "".join(
            f"<li><strong>{say_html('exercise.right' if is_right else 'exercise.wrong')}</strong>"
            f' <div class="exercise-reason">{reason}</div></li>'
            for _, is_right, reason in asked.options
        )
        return f'<ol class="exercise-key" type="a">{verdicts}</ol>'

    def notebook_form(self, part: Part, asked: Asked, is_withheld: bool) -> Iterator[Block]:
        for letter, option in zip(ascii_lowercase, part.options, strict=False):
            first, *rest = words_of(option)
            yield from (replace(first, text=f"({letter}) {first.text}"), *rest)

    def notebook_key(self, part: Part, asked: Asked) -> Iterator[Block]:
        for letter, option in zip(ascii_lowercase, part.options, strict=False):
            verdict = say_markdown("exercise.right" if is_ticked(option) else "exercise.wrong")
            yield Block("paragraph", part.line, f"({letter}) **{verdict}**")
            yield from (block for block in option.children if block.kind == "quote")
