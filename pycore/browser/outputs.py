"""What a cell shows besides text: views of the sim kit, Matplotlib's plots, and data frames.

Each is plain data, and none is HTML, so nothing that a cell shows can run as script.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

Output = dict[str, Any]


class Plot(NamedTuple):
    media_type: str
    base64: str
    size: tuple[int, int]  # in CSS pixels
    description: str


pending: list[Any] = []
"""In the order shown. The build adds kinds of its own, for code that runs on CPython."""

is_in_cell = False
"""Whether a book's code is running, so that a result which plots itself has a place to go."""


@contextmanager
def in_cell() -> Iterator[None]:
    global is_in_cell
    before, is_in_cell = is_in_cell, True
    try:
        yield
    finally:
        is_in_cell = before


def take_views() -> list[Output]:
    """What `pycore.sim.show` has drawn since the last call."""
    shown = getattr(sys.modules.get("pycore.sim"), "shown", [])
    views, shown[:] = list(shown), []
    return [view.to_json() for view in views]


def take() -> list[Output]:
    taken, pending[:] = list(pending), []
    views = [{"kind": "View", "view": view} for view in take_views()]
    return views + [{"kind": type(each).__name__, **each._asdict()} for each in taken]
