"""What the analyst decides, and what they are told before deciding."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias, get_args

from pycore.inputs.values import one_of, proportion

Use: TypeAlias = Literal[
    "number", "category", "weight", "exposure", "group", "time", "trend", "split", "out"
]
FEATURE_USES = ("number", "category", "trend")
TIME_USES = ("time", "trend")
KINDS = ("numbers", "log", "counts", "classes", "survival")
SPLITS = ("proposed", "random", "last", "first", "marked")


@dataclass(frozen=True)
class Choices:
    """Whatever is None, and the use of any column that `uses` leaves out, is proposed."""

    target: str | None = None
    kind: str | None = None
    event: tuple[str, Any] | None = None  # a column, and its value in the rows that had the event
    uses: Mapping[str, Use] = field(default_factory=dict)
    split: str = "proposed"
    held: float = 0.25
    gaps: str = "drop"
    seed: int = 0

    def __post_init__(self) -> None:
        one_of(self.kind or KINDS[0], "kind", KINDS)
        one_of(self.split, "split", SPLITS)
        one_of(self.gaps, "gaps", ("drop", "fill"))
        proportion(self.held, "held")
        for use in set(self.uses.values()):
            one_of(use, "A column's use", get_args(Use))


@dataclass(frozen=True)
class Caution:
    """Each of its `fixes` is a label, and the choices that would see to it.

    One that `spoils` casts doubt on the result for as long as it stands. Any other is a remark.
    """

    topic: str
    text: str
    fixes: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    spoils: bool = False

    def __str__(self) -> str:
        return self.text
