"""Tell the caller of a fit that cannot be trusted."""

import sys
import warnings
from collections.abc import Sequence
from types import FrameType

from pycore.errors import FitWarning
from pycore.models.fit import Fit


def warn_of(troubled: Sequence[Fit], among: int = 1) -> None:
    """One warning for them all."""
    if troubled:
        where = (
            f"{len(troubled)} of {among} fits failed, from an alpha of {troubled[0].alpha:.3g}. "
        )
        warn(where * (among > 1) + troubled[0].trouble)


def warn(message: str) -> None:
    """At the caller's own line, however deep in pycore this is."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__name__", "").startswith("pycore."):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, FitWarning, stacklevel=level)
