"""Every sim at the corners of its controls."""

import itertools
import random

import pytest
from support.content import SIM_NAMES

from pycore.sim import Draggable, Menu, MultiSelect, NewSample, Slider, Toggle, finish

CORNERS = 12


def extremes(control):
    match control:
        case Slider():
            between = control.grid()[1] * 0.37 + control.grid()[2] * 0.63
            return [control.low, control.high, round(between) if control.whole else between]
        case Menu() if control.options:
            return list(control.options)
        case MultiSelect() if control.options:
            return [[], list(control.options)[-1:], list(control.options)]
        case Toggle():
            return [False, True]
        case NewSample():
            return [control.default + 1, control.default + 2]
        case Draggable():
            heaped = [(control.x[1], control.y[1])] * len(control.default)
            return [control.default, heaped, [(control.x[0], y) for _, y in control.default]]
    return [control.default]


@pytest.mark.parametrize("name", SIM_NAMES)
def test_extreme_settings_together_give_a_sound_view(book_sim, name):
    sim = book_sim(name)
    corners = list(itertools.product(*map(extremes, sim.controls)))
    for values in random.Random(0).sample(corners, min(CORNERS, len(corners))):
        state = {c.name: value for c, value in zip(sim.controls, values, strict=True)}
        view = finish(sim.run(state)).to_json()
        assert view["description"], state
        assert not {"nan", "inf", "None"} & set(view["description"].replace(".", " ").split()), (
            state
        )
        for panel in view["panels"]:
            assert panel.get("marks", panel.get("rows", panel.get("names", True))), state
