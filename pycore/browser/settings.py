"""What a cell can set for the cells after it, other than names: seeds, and the look of output."""

import contextvars
import sys
import warnings
from dataclasses import dataclass, field
from typing import Any

# The modules that keep a generator of their own, and their functions to read and to set it.
_GENERATORS = {"random": ("getstate", "setstate"), "numpy.random": ("get_state", "set_state")}


@dataclass(frozen=True)
class Settings:
    """By default, those that Python starts with."""

    # NumPy keeps its print options in one, and `decimal` its precision.
    context: contextvars.Context = field(default_factory=contextvars.Context)
    generators: dict[str, Any] = field(default_factory=dict)
    plot_style: dict[str, Any] | None = None

    @classmethod
    def left_in(cls, context: contextvars.Context) -> "Settings":
        loaded = {name: sys.modules[name] for name in _GENERATORS if name in sys.modules}
        states = {name: getattr(module, _GENERATORS[name][0])() for name, module in loaded.items()}
        matplotlib = sys.modules.get("matplotlib")
        return cls(context, states, dict(matplotlib.rcParams.copy()) if matplotlib else None)

    def restore(self) -> contextvars.Context:
        """Returns the context to run in."""
        for name, state in self.generators.items():
            getattr(sys.modules[name], _GENERATORS[name][1])(state)
        # This also makes Python forget which warnings it has given, which it gives only once.
        with warnings.catch_warnings(action="ignore"):
            if matplotlib := sys.modules.get("matplotlib"):
                matplotlib.rc_file_defaults()
                matplotlib.rcParams.update(self.plot_style or {})
        return self.context.copy()
