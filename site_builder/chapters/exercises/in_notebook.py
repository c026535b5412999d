"""An exercise as it stands in the chapter's notebook, where nothing is there to mark it."""

from collections.abc import Iterator, Sequence

from site_builder.chapters.exercises.asked import Asked
from site_builder.chapters.exercises.kinds import kind_asked
from site_builder.chapters.exercises.parts import Part, Written
from site_builder.core.strings import say_html
from site_builder.markup.syntax.blocks import Block, parse


def notebook_blocks(
    heading: str, written: Written, asked: Sequence[Asked], is_withheld: bool
) -> Iterator[Block]:
    yield Block("heading", written.block.line, heading, "###")
    yield from written.stem
    for part, one in zip(written.parts, asked, strict=True):
        if part.letter:
            yield Block("paragraph", part.line, f"**({part.letter})**")
        yield from _part(part, one, is_withheld)


def _part(part: Part, asked: Asked, is_withheld: bool) -> Iterator[Block]:
    kind = kind_asked(asked)
    yield from part.question
    yield from kind.notebook_form(part, asked, is_withheld)
    if is_withheld:
        return
    for hint in part.all("hint"):
        yield from _folded(say_html("exercise.hint"), part.line, parse(hint))
    key = [*parse(part.one("reveal")), *kind.notebook_key(part, asked)]
    worked = [*parse(part.one("solution")), *parse(part.one("rubric"))]
    yield from _folded(say_html("exercise.solution"), part.line, [*key, *worked])


def _folded(title: str, line: int, blocks: Sequence[Block]) -> Iterator[Block]:
    yield Block("html", line, f"<details><summary>{title}</summary>")
    yield from blocks
    yield Block("html", line, "</details>")
