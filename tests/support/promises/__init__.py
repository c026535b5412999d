"""What the label of each landmark, preset and shortcut in the book promises.

A promise is a test of `now`: the view's facts and the controls' values, as attributes.
`now.at(name=value)` is the same with a control changed.
"""

from importlib import import_module
from pkgutil import iter_modules

from pycore.sim import finish

PROMISES = {
    sim: promises
    for module in iter_modules(__path__, f"{__name__}.")
    for sim, promises in import_module(module.name).PROMISES.items()
}


class Now:
    def __init__(self, sim, state):
        self.sim, self.state = sim, sim.state(state)
        self.view = finish(sim.run(state))
        self.facts = self.view.facts

    def __getattr__(self, name):
        name = name.removesuffix("_")
        return self.state[name] if name in self.state else self.facts[name]

    def at(self, **changes):
        return Now(self.sim, self.state | {k.removesuffix("_"): v for k, v in changes.items()})
