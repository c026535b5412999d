"""An exercise with one set of numbers, as data: for marking it, and for quizzes elsewhere."""

import json
from dataclasses import dataclass, field
from html import escape
from typing import Any

from site_builder.markup.document import Document
from site_builder.markup.rendered import SLOT, map_text
from site_builder.markup.syntax.macros import expand_macros


@dataclass
class Asked:
    """Its text is HTML, with formulas as TeX between \\( \\) or \\[ \\]."""

    question: str = ""
    answer: tuple[float, float] | None = None  # the value, and the tolerance
    precision: str = ""
    wrong: list[tuple[float, float, str]] = field(default_factory=list)  # with the feedback
    options: list[tuple[str, bool, str]] = field(default_factory=list)  # words, rightness, reason
    tests: str = ""
    own_builtins: list[str] = field(default_factory=list)  # as in `Parts`
    hints: list[str] = field(default_factory=list)
    solution: str = ""


def as_data(doc: Document, asked: Asked) -> dict[str, Any]:
    def in_tex(found: Any) -> str:
        slot = doc.result.slots[found[1]]
        if slot.kind not in ("math", "display"):
            return str(found[0])
        macros = {**doc.build.book.macros, **json.loads(slot.details[0] if slot.details else "{}")}
        tex = escape(" ".join(expand_macros(slot.text, macros).split()), quote=False)
        return rf"\({tex}\)" if slot.kind == "math" else rf"\[{tex}\]"

    data: dict[str, Any] = map_text(vars(asked), lambda html: SLOT.sub(in_tex, html))
    return data
