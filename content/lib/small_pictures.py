"""What the small pictures share."""

from collections.abc import Mapping, Sequence

from pycore.sim import Axis, Chart, Color, Mark, Rects, Rule, Text

Numbers = Sequence[float]
PERCENT = {0: "0", 0.5: "50%", 1: "100%"}
ZERO = Rule(y=0, color="grey", guide=True)


def diagram(width: float, depth: float, marks: Sequence[Mark], height: int) -> Chart:
    """Marks on a blank page of this width and depth."""
    return Chart(Axis.hidden(0, width), Axis.hidden(0, depth), marks, height=height)


def box(corners: tuple[float, float, float, float], text: str, color: Color = "grey") -> list[Mark]:
    """A tinted box, with words in the middle."""
    x, y, x2, y2 = corners
    words = Text((x + x2) / 2, (y + y2) / 2, text, color="ink" if color == "grey" else color)
    return [Rects([x], [y], [x2], [y2], color=color, outline=True), words]


def columns(x: Numbers, heights: Numbers, width: float, color: Color, label: str = "") -> Rects:
    """Upright bars, centred on x."""
    left, right = ([at + side * width / 2 for at in x] for side in (-1, 1))
    return Rects(left, [0] * len(x), right, heights, color=color, solid=True, label=label)


def named(names: Sequence[str], label: str = "") -> Axis:
    """A name at each of 1, 2, 3 and so on, from the left."""
    ticks: Mapping[float, str] = dict(enumerate(names, 1))
    return Axis(label, 0.4, len(names) + 0.6, ticks=ticks, discrete=True)
