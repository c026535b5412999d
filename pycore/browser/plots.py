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
    sentences = [figure.get_suptitle()]
    for axes in figure.axes:
        names = " against ".join(filter(None, [axes.get_ylabel(), axes.get_xlabel()]))
        shown = ", ".join(axes.get_legend_handles_labels()[1])
        sentences += [
            axes.get_title(),
            names and f"A plot of {names}",
            shown and f"It shows {shown}",
        ]
    return " ".join(f"{each.replace('$', '')}." for each in sentences if each) or "A plot."
