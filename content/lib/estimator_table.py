"""Several tuned estimators in one table."""

from collections.abc import Mapping, Sequence

import pycore
from lib.estimators import Estimator
from lib.trips import dropped
from pycore.sim import Table, number


def comparison_table(
    fits: Mapping[Estimator, pycore.Fit],
    scores: Mapping[str, Sequence[str]],
    names: Sequence[str],
) -> Table:
    """A row for each fit. `scores` maps a column's heading to its cells, in the order of `fits`."""
    rows = [
        [
            method.label,
            number(fit.alpha, 2),
            *cells,
            str(len(fit.active)),
            ", ".join(dropped(fit, names)) or "none",
        ]
        for (method, fit), *cells in zip(fits.items(), *scores.values(), strict=True)
    ]
    colors = {method.label: method.color for method in fits}
    return Table(["Estimator", "α", *scores, "Non-zeros", "Dropped"], rows, colors=colors)
