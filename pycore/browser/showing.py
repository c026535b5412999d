"""Shows a value as a notebook would: as a table, as a plot, or as text."""

import re
import sys
from typing import Any

from pycore.browser.outputs import pending


def display(*values: Any) -> None:
    for value in values:
        sys.stdout.flush()  # gives what was shown before it a place
        if hasattr(value, "_repr_text_"):
            print(value._repr_text_())
        elif not (_show_if_frame(value) or show_if_plot(value)):
            # An address would be another at every run.
            print(re.sub(r" at 0x[0-9a-f]+>", ">", repr(value)))


def _show_if_frame(value: Any) -> bool:
    if type(value).__name__ not in ("DataFrame", "Styler"):
        return False
    from pycore.browser.frames import frame_of  # slow to import

    if frame := frame_of(value):
        pending.append(frame)
    return bool(frame)


def show_if_plot(value: Any) -> bool:
    """Whether it is a figure, or only what a call to draw on one returns."""
    if "matplotlib.figure" not in sys.modules:
        return False
    if isinstance(value, sys.modules["matplotlib.figure"].Figure):
        from pycore.browser.plots import show_figure

        show_figure(value)
        return True
    parts = value if isinstance(value, list | tuple) else [value]
    return any(type(part).__module__.startswith(("matplotlib.", "seaborn.")) for part in parts)


def show_open_plots() -> None:
    if "matplotlib.pyplot" in sys.modules:
        from pycore.browser.plots import FigureManager

        FigureManager.pyplot_show()
