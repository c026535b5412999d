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
    rows = []
    for place, (method, fit) in enumerate(fits.items()):
        cells = [column[place] for column in scores.values()]
        gone = ", ".join(dropped(fit, names)) or "none"
        rows.append([method.label, number(fit.alpha, 2), *cells, str(len(fit.active)), gone])
    colors = {method.label: method.color for method in fits}
    return Table(["Estimator", "α", *scores, "Non-zeros", "Dropped"], rows, colors=colors)
