"""A Matplotlib backend, for which `plt.show()` means "here, among what the code prints"."""

import base64
import io
import sys
from typing import Any

import matplotlib
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from pycore.browser import outputs
from pycore.languages import say

_MOST_VECTOR_BYTES = 1_500_000  # past this, as with a cloud of many points, pixels are lighter
_PIXELS_PER_INCH = 96


class FigureManager(FigureManagerBase):
    def show(self) -> None:
        show_figure(self.canvas.figure)

    @classmethod
    def pyplot_show(cls, *, block: bool | None = None) -> None:
        from matplotlib import pyplot

        for number in pyplot.get_fignums():
            show_figure(pyplot.figure(number))


class FigureCanvas(FigureCanvasAgg):
    manager_class = FigureManager


def show_figure(figure: Figure) -> None:
    from matplotlib import pyplot

    kind, data = "svg+xml", _saved(figure, format="svg", metadata={"Date": None, "Creator": None})
    if len(data) > _MOST_VECTOR_BYTES:
        kind, data = "png", _saved(figure, format="png", dpi=3 * _PIXELS_PER_INCH)
    box = figure.get_tightbbox().padded(matplotlib.rcParams["savefig.pad_inches"])
    size = round(box.width * _PIXELS_PER_INCH), round(box.height * _PIXELS_PER_INCH)
    text = base64.b64encode(data).decode()
    sys.stdout.flush()  # gives what was shown before it a place
    outputs.pending.append(outputs.Plot(f"image/{kind}", text, size, _description(figure)))
    pyplot.close(figure)


def _saved(figure: Figure, **options: Any) -> bytes:
    file = io.BytesIO()
    # Without a salt, the ids inside an SVG are random.
    with matplotlib.rc_context({"svg.hashsalt": "shrinkage"}):
        figure.savefig(file, bbox_inches="tight", **options)
    return file.getvalue()


def _description(figure: Figure) -> str:
    """What its titles, axes and legends say."""
    sentences = [_titled(figure.get_suptitle())]
    for axes in figure.axes:
        x, y = axes.get_xlabel(), axes.get_ylabel()
        shown = ", ".join(axes.get_legend_handles_labels()[1])
        sentences += [
            _titled(axes.get_title()),
            say("plot.axes", x=x, y=y) if x and y else (x or y) and say("plot.axis", name=x or y),
            shown and say("plot.legend", names=shown),
        ]
    return " ".join(filter(None, sentences)).replace("$", "") or say("plot.unnamed")


def _titled(title: str) -> str:
    return title and f"{title}."
