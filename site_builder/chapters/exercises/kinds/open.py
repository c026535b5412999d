"""A part that no program can mark: a derivation, an explanation or a prediction."""

from site_builder.chapters.exercises.asked import Asked
from site_builder.chapters.exercises.kinds.kind import Kind
from site_builder.chapters.exercises.parts import Part


class Open(Kind):
    name = "open"

    def is_written_in(self, part: Part) -> bool:
        return False  # A part is open for lack of any other kind.

    def form(self, name: str, asked: Asked, is_withheld: bool) -> tuple[str, str]:
        if is_withheld or asked.reveal:
            label, rows = ("Your answer", 6) if is_withheld else ("Your prediction", 2)
            box = f'<textarea rows="{rows}"></textarea>'
            return "words", f'<label class="exercise-words">{label} {box}</label>'
        tick = '<input type="checkbox"> I have worked this out'
        return "open", f'<label class="exercise-tick">{tick}</label>'
