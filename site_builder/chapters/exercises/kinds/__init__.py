"""The ways of answering a part of an exercise: one class for each."""

from site_builder.chapters.exercises.asked import Asked
from site_builder.chapters.exercises.kinds.choice import Choice
from site_builder.chapters.exercises.kinds.code import Code
from site_builder.chapters.exercises.kinds.kind import Kind
from site_builder.chapters.exercises.kinds.numeric import Numeric
from site_builder.chapters.exercises.kinds.open import Open
from site_builder.chapters.exercises.parts import Part

KINDS: dict[str, Kind] = {kind.name: kind for kind in (Numeric(), Choice(), Code(), Open())}


def kinds_written(part: Part) -> list[Kind]:
    """In a sound part there is at most one."""
    return [kind for kind in KINDS.values() if kind.is_written_in(part)]


def kind_written(part: Part) -> Kind:
    return next(iter(kinds_written(part)), KINDS[Open.name])


def kind_asked(asked: Asked) -> Kind:
    return KINDS[asked.kind]
