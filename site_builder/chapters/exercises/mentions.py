"""The names that an exercise's build-time Python mentions."""

import re
from collections.abc import Sequence

from site_builder.chapters.exercises.parts import CODE_ROLES, Part, Written, words_of
from site_builder.markup.fences import role_of
from site_builder.markup.syntax.blocks import Block, walk
from site_builder.markup.syntax.lines import join
from site_builder.markup.syntax.spans import find_commands

_NAME = re.compile(r"[^\W\d]\w*")
_RUN_ELSEWHERE = ("", "run", "notebook", *CODE_ROLES)


def names_in(blocks: Sequence[Block]) -> set[str]:
    code = []
    for block in walk(blocks):
        if block.kind == "fence" and role_of(block) not in _RUN_ELSEWHERE:
            code.append(block.text)
        elif block.kind == "callout" and block.text.startswith("picture"):
            code += (first.text for first in block.children[:1])
        else:
            code += (span.content for span in find_commands(block.text))
    return set(_NAME.findall(" ".join(code)))


def names_in_numbers(written: Written) -> set[str]:
    """Those in `Given:`, and in the right and wrong answers."""
    code = [join(written.given)]
    for part in written.parts:
        code.append(join(part.one("answer")))
        code += (lines[0].text.partition("->")[0] for lines in part.all("wrong"))
    return set(_NAME.findall(" ".join(code)))


def names_behind(written: Written, part: Part) -> set[str]:
    """Those that decide what this part asks, or what is right."""
    words = [block for option in part.options for block in words_of(option)]
    code = f"{join(written.given)} {join(part.one('answer'))}"
    return names_in([*written.stem, *part.question, *words]) | set(_NAME.findall(code))
