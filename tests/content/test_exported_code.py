"""The scikit-learn code that a sim offers gives the fit that the sim shows."""

import numpy as np
import pytest
from support.content import SIM_NAMES

from pycore.sim import Menu, finish


def scripts(sim):
    """For the default state, each preset, and each estimator in a menu."""
    menus = [c for c in sim.controls if isinstance(c, Menu) and c.name in ("estimator", "shape")]
    choices = [{menu.name: option} for menu in menus for option in menu.options]
    for state in ({}, *choices, *sim.presets.values()):
        for export in finish(sim.run(state)).exports:
            if export.filename == "fit.py":
                yield state, export.text()


@pytest.mark.parametrize("name", SIM_NAMES)
def test_every_sim_offers_its_data_and_its_code_reproduces_its_fit(book_sim, name):
    sim = book_sim(name)
    for export in finish(sim.run({})).exports:
        assert len(export.text().splitlines()) > 2, export.label
    for state, script in scripts(sim):
        names = {}
        exec(script, names)
        size = max(1, np.abs(names["book"]).max())
        assert np.abs(names["coef"] - names["book"]).max() <= 1e-6 * size, state
