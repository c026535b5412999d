"""A sim: its controls, and the function that turns their values into a view."""

import sys
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, replace
from keyword import iskeyword
from types import ModuleType
from typing import Any

from pycore.sim.arranging import picture_first
from pycore.sim.controls import Control, Menu, Slider, Toggle, Upload
from pycore.sim.plain import plain
from pycore.sim.view import View
from pycore.work import Work

ViewFunction = Callable[..., View | Work[View]]
State = Mapping[str, Any]

RESERVED_NAMES = ("theme",)


@dataclass(frozen=True)
class Sim:
    title: str
    caption: str
    controls: Sequence[Control]
    presets: Mapping[str, State]
    precompute: Sequence[str]
    function: ViewFunction

    def __post_init__(self) -> None:
        names = [control.name for control in self.controls]
        for name in names:
            if not name.isidentifier() or name in RESERVED_NAMES or names.count(name) > 1:
                raise ValueError(f"{name!r} cannot name a control; use a new, plain word")
        for name in self.precompute:
            if not isinstance(self.control(name), Menu | Toggle):
                raise ValueError(f"precompute takes menus and toggles, and {name!r} is neither")
        arrivals = [control.sets for control in self.controls if isinstance(control, Upload)]
        for state in ({}, *self.presets.values(), *arrivals):
            self.state(state)

    @property
    def main(self) -> Slider | None:
        """The first slider, along which views are precomputed."""
        return next((control for control in self.controls if isinstance(control, Slider)), None)

    @property
    def steps(self) -> Menu | None:
        return next((c for c in self.controls if isinstance(c, Menu) and c.steps), None)

    def control(self, name: str) -> Control:
        for control in self.controls:
            if control.name == name:
                return control
        names = ", ".join(control.name for control in self.controls)
        raise ValueError(f"there is no control {name!r}; the controls are {names}")

    def state(self, changes: State) -> dict[str, Any]:
        """Every control's checked value: its default, unless `changes` has another."""
        state = {}
        defaults = {control.name: control.default for control in self.controls}
        for name, value in {**defaults, **changes}.items():
            control = self.control(name)
            try:
                state[name] = control.check(value)
            except ValueError as error:
                raise ValueError(f"control {name!r}: {error}") from None
        return state

    def run(self, changes: State) -> Work[View]:
        """The view. A control named with a keyword, such as `lambda`, is passed as `lambda_`."""
        state = self.state(changes)
        result = self.function(**{n + "_" * iskeyword(n): value for n, value in state.items()})
        view = (yield from result) if isinstance(result, Generator) else result
        if not isinstance(view, View):
            raise TypeError(f"a sim must return a View, not {type(view).__name__}")
        if self.steps:  # Each step has its own order of reading.
            return view
        return replace(view, panels=picture_first(list(view.panels)))

    def to_json(self) -> dict[str, Any]:
        controls = [
            plain(control) | ({"stops": control.grid()} if isinstance(control, Slider) else {})
            for control in self.controls
        ]
        return {
            "title": self.title,
            "controls": controls,
            "presets": plain(self.presets),
            "precompute": list(self.precompute),
        }


def sim(
    title: str,
    *,
    caption: str,
    controls: Sequence[Control],
    presets: Mapping[str, State] | None = None,
    precompute: Sequence[str] = (),
) -> Callable[[ViewFunction], Sim]:
    """Make a sim of a function that takes each control's value by name.

    `caption` is inline Markdown. `precompute` names the menus and toggles for whose every
    choice the main slider answers without Python.
    """
    return lambda function: Sim(title, caption, controls, presets or {}, precompute, function)


def load_sim(source: str, filename: str) -> Sim:
    """Run a sim's file, and return the one sim that it defines."""
    module = ModuleType(f"sim:{filename}")
    module.__file__ = filename
    sys.modules[module.__name__] = module  # dataclasses look their module up there
    try:
        exec(compile(source, filename, "exec"), vars(module))
    finally:
        del sys.modules[module.__name__]
    sims = [value for value in vars(module).values() if isinstance(value, Sim)]
    if len(sims) != 1:
        raise ValueError(f"a sim's file needs one function under @sim(...), and has {len(sims)}")
    return sims[0]
