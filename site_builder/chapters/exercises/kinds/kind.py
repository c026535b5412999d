"""What a kind of part has to say, from its author's text to the page and the notebook."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from site_builder.chapters.exercises.asked import Asked
from site_builder.chapters.exercises.parts import Part
from site_builder.chapters.exercises.programs import Programs
from site_builder.chapters.exercises.targets import Targets
from site_builder.markup.document import Document
from site_builder.markup.syntax.blocks import Block

Fault = tuple[int, str]  # a line, and what is wrong there


@dataclass(frozen=True)
class Rendering:
    """One part, with one set of numbers."""

    doc: Document
    part: Part
    targets: Targets | None
    programs: Programs


class Kind(ABC):
    name: ClassVar[str]  # as in `Asked.kind`

    @abstractmethod
    def is_written_in(self, part: Part) -> bool:
        """Whether the author gave the part this kind of answer."""

    def fault_in(self, part: Part, this: str) -> Fault | None:
        """It sees every part, since one may have a piece of this kind and lack the rest."""
        return None

    def ask(self, now: Rendering, asked: Asked) -> None:
        """Fill in what the reader is shown."""
        asked.question = now.doc.render(now.part.question)

    def answer(self, now: Rendering, asked: Asked) -> None:
        """Fill in this kind's own feedback, which homework withholds."""
        return

    @abstractmethod
    def form(self, name: str, asked: Asked, is_withheld: bool) -> tuple[str, str]:
        """The form in which the reader answers: its name for the page's script, and its HTML."""

    def key(self, asked: Asked) -> str:
        """The right answer, as HTML."""
        return ""

    def notebook_form(self, part: Part, asked: Asked, is_withheld: bool) -> Iterable[Block]:
        return ()

    def notebook_key(self, part: Part, asked: Asked) -> Iterable[Block]:
        return ()


def in_one_line(html: str) -> str:
    return html.replace("</p>\n<p>", "<br>").replace("<p>", "").replace("</p>", "")
