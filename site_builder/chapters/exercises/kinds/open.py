"""A part that no program can mark: a derivation, an explanation or a prediction."""

from site_builder.chapters.exercises.asked import Asked
from site_builder.chapters.exercises.kinds.kind import Kind
from site_builder.chapters.exercises.parts import Part
from site_builder.core.strings import say_html


class Open(Kind):
    name = "open"

    def is_written_in(self, part: Part) -> bool:
        return False  # A part is open for lack of any other kind.

    def form(self, name: str, asked: Asked, is_withheld: bool) -> tuple[str, str]:
        if is_withheld or asked.reveal:
            label = say_html("exercise.your_answer" if is_withheld else "exercise.your_prediction")
            rows = 6 if is_withheld else 2
            box = f'<textarea rows="{rows}"></textarea>'
            return "words", f'<label class="exercise-words">{label} {box}</label>'
        tick = f'<input type="checkbox"> {say_html("exercise.worked_out")}'
        return "open", f'<label class="exercise-tick">{tick}</label>'
