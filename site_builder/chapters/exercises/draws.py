"""An exercise's sets of numbers."""

import contextlib
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from site_builder.chapters.exercises.mentions import names_in, names_in_numbers
from site_builder.chapters.exercises.parts import Written
from site_builder.chapters.exercises.targets import Targets, targets_of
from site_builder.core.cache import digest
from site_builder.markup.computing.copies import generator_states, on_copies, reached_from
from site_builder.markup.document import Document
from site_builder.markup.syntax.lines import Line, join

SETS_FOR_PRACTICE = 12
SETS_FOR_HOMEWORK = 40
_DRAWS_FOR_A_SET = 17
_MOST_REPEATS = 40  # in a row; by then a small range of numbers has been used up


@dataclass(frozen=True)
class Numbers:
    names: dict[str, Any]
    targets: list[Targets | None]  # for each part
    identity: str = ""  # the same for two draws of one set
    is_random: bool = False  # whether it came from a generator
    may_vary: bool = False


class _Rejected(BaseException):
    """Not an Exception, so that it is not reported as the author's mistake."""


def _require(condition: object) -> None:
    if not condition:
        raise _Rejected


def first_numbers(doc: Document, written: Written) -> Numbers:
    """The set that the page is built with."""
    numbers = _draw(doc, written, None)
    if numbers is None:
        message = "the first value of each pick() fails require(); put values that pass first"
        doc.report(written.given[0].number, message)
        # The rest of the exercise can still be checked, with the numbers as they came.
        numbers = _draw(doc, written, None, require=lambda _: None)
        assert numbers, "nothing else rejects a draw"
        return numbers
    for line in _confusable(numbers):
        fix = "choose other numbers or a tighter tolerance"
        doc.report(line.number, f"this wrong answer is too close to the right one; {fix}")
    return numbers


def other_numbers(doc: Document, written: Written, first: Numbers) -> Iterator[Numbers]:
    """Each must be used before the next is drawn. None leaves a trace on the chapter's values."""
    most = SETS_FOR_HOMEWORK if doc.is_homework else SETS_FOR_PRACTICE
    met, tally = {first.identity}, Counter(sets=1)
    generator, problems = random.Random(written.name), len(doc.problems)
    mentioned = names_in_numbers(written) | names_in(written.block.children)
    with contextlib.ExitStack() as undo:
        if first.may_vary:
            copies = undo.enter_context(on_copies(doc.script.names, mentioned))
            undo.enter_context(doc.script.scope(**copies))
        for _ in range(_DRAWS_FOR_A_SET * most if first.may_vary else 0):
            numbers = _draw(doc, written, generator)
            if len(doc.problems) > problems:
                return
            if numbers and numbers.identity in met:
                tally["repeats"] += 1
            elif numbers:
                met.add(numbers.identity)
                tally["repeats"] = 0
                if not _confusable(numbers):
                    tally["sets"] += 1
                    yield numbers
            if tally["sets"] == most or tally["repeats"] > _MOST_REPEATS:
                return


def _draw(
    doc: Document,
    written: Written,
    generator: random.Random | None,
    require: Callable[[object], None] = _require,
) -> Numbers | None:
    script, picks = doc.script, list[object]()

    def pick(*values: Any) -> object:
        several = len(values) == 1 and isinstance(values[0], Iterable)
        choices = list(values[0] if several else values)
        # Only random() is promised to repeat across versions of Python.
        picks.append(choices[int(generator.random() * len(choices)) if generator else 0])
        return picks[-1]

    def run_given() -> bool | None:
        """Whether the numbers came from a generator, or None if they are rejected."""
        script.seed_generators(join(written.given))
        if not written.given:
            return False
        states = generator_states()
        try:
            script.run(_as_code(written.given), written.given[0].number)
        except _Rejected:
            return None
        return states != generator_states() or _has_generator(outer, names_in_numbers(written))

    def what_varied() -> str:
        drawn = [
            value
            for name, value in script.names.items()
            if is_random and value is not outer.get(name) and " at 0x" not in repr(value)
        ]
        return digest(repr([picks, drawn])) if is_random or picks else ""

    outer = script.names
    with script.scope(pick=pick, require=require):
        is_random = script.ask(["given", written.name, join(written.given)], run_given)
        if is_random is None:
            return None
        targets = [targets_of(doc, part) for part in written.parts]
        varied = script.ask("what varied", what_varied)
        identity = repr([varied, [each and each.right.value for each in targets]])
        return Numbers(script.names, targets, identity, is_random, may_vary=bool(varied))


def _has_generator(names: dict[str, Any], mentioned: set[str]) -> bool:
    kinds = (type(home[name]).__name__ for home, name in reached_from(names, mentioned))
    return any(kind in ("Random", "RandomState", "Generator") for kind in kinds)


def _as_code(given: list[Line]) -> str:
    """Later lines may be indented to line up under the first."""
    first, *rest = given
    margin = 0 if first.text.rstrip().endswith(":") else min((x.indent for x in rest), default=0)
    return join([first, *(line.dedented(margin) for line in rest)])


def _confusable(numbers: Numbers) -> list[Line]:
    return [line for targets in numbers.targets if targets for line in targets.confusable]
