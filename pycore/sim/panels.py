"""The parts of a view. All their text is shown as text, never as markup."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from pycore.sim.axis import Axis
from pycore.sim.marks import Color, Mark, check_color

Width = Literal["full", "two-thirds", "half", "third"]
Cell = str | float | None


@dataclass(frozen=True, kw_only=True)
class Panel:
    """`width` is a share of the figure; on a phone, panels stack."""

    title: str = ""
    width: Width = "full"


@dataclass(frozen=True)
class Chart(Panel):
    """Marks on two axes, drawn in order. `square` gives a unit the same length on both.

    `labels` says where lines are named: at their right or left ends, or in a key above.
    """

    x: Axis
    y: Axis
    marks: Sequence[Mark]
    _: KW_ONLY
    height: int = 280
    square: bool = False
    labels: Literal["right", "left", "key"] = "right"


@dataclass(frozen=True)
class Series:
    """One value for each name of a `Bars`, with optional ± `errors`."""

    label: str
    values: Sequence[float]
    color: Color = "ink"
    errors: Sequence[float] = ()

    def __post_init__(self) -> None:
        check_color(self.color)


@dataclass(frozen=True)
class Bars(Panel):
    """A row for each name and a bar for each series. An exact zero is a hollow dot.

    `reference` is drawn as a tick across each row.
    """

    names: Sequence[str]
    series: Sequence[Series]
    axis: Axis
    _: KW_ONLY
    reference: Series | None = None
    decimals: int = 2

    def __post_init__(self) -> None:
        for series in (*self.series, self.reference):
            if series and len(series.values) != len(self.names):
                counts = f"{len(series.values)} values for {len(self.names)} names"
                raise ValueError(f"series {series.label!r} has {counts}")


@dataclass(frozen=True)
class Table(Panel):
    """The first cell names its row. `colors`, `strong` and `muted` pick rows by that name.

    With `shade`, numbers are tinted by size, fully at that value: a matrix as a heat map.
    """

    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    _: KW_ONLY
    colors: Mapping[str, Color] = field(default_factory=dict)
    strong: Sequence[str] = ()
    muted: Sequence[str] = ()
    shade: float | None = None
    decimals: int | None = None

    def __post_init__(self) -> None:
        for row in self.rows:
            if len(row) != len(self.columns):
                raise ValueError(f"a row has {len(row)} cells for {len(self.columns)} columns")


@dataclass(frozen=True)
class Readout:
    label: str
    value: Cell
    color: Color = "ink"


@dataclass(frozen=True)
class Readouts(Panel):
    items: Sequence[Readout]


@dataclass(frozen=True)
class Equation(Panel):
    r"""TeX in which each `\live{name}` shows `values[name]`.

    Keep `tex` constant, so that it is typeset once, when the book is built.
    """

    tex: str
    values: Mapping[str, Cell] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for rest in self.tex.split(r"\live{")[1:]:
            if (name := rest.partition("}")[0]) not in self.values:
                raise ValueError(rf"the equation has \live{{{name}}} but no value of that name")


@dataclass(frozen=True)
class Sentence(Panel):
    """Running text. Its numbers stand out, and the phrases in `colors` are coloured."""

    text: str
    colors: Mapping[str, Color] = field(default_factory=dict)


@dataclass(frozen=True)
class Note(Panel):
    """Says why a state has no answer. `actions` are buttons that set controls, as presets do.

    With a `tone` it is one of several asides, and takes little room.
    """

    text: str
    actions: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    tone: Literal["", "remark", "caution", "finding"] = ""


@dataclass(frozen=True)
class Switch:
    """A named thing, a few words on it, a small histogram, and a menu of what to do with it."""

    name: str
    text: str
    counts: Sequence[int]
    options: Mapping[str, str]
    chosen: str
    muted: bool = False


@dataclass(frozen=True)
class Switches(Panel):
    """Each switch that the reader turns adds "option:name" to the open MultiSelect `control`."""

    control: str
    items: Sequence[Switch]
    actions: Mapping[str, Mapping[str, object]] = field(default_factory=dict)


@dataclass(frozen=True)
class Downloads(Panel):
    """A button for each of the view's exports that `labels` names."""

    labels: Sequence[str]


@dataclass(frozen=True)
class Code(Panel):
    text: str
