"""Three solvers, one sweep at a time, and three ways to ask whether they have finished."""

from collections.abc import Sequence
from dataclasses import dataclass

import pycore
from data import six_features
from lib.estimators import ESTIMATORS, OLS, estimator_menu
from lib.exports import code_exports, data_export
from lib.panels import level
from pycore.sim import (
    Along,
    Axis,
    Bars,
    Chart,
    Color,
    Line,
    Mark,
    Menu,
    NewSample,
    Points,
    Sentence,
    Series,
    Slider,
    View,
    count,
    listing,
    number,
    sim,
    stage,
)

SOLVERS = {
    "coordinate": pycore.coordinate_descent,
    "subgradient": pycore.subgradient_descent,
    "proximal": pycore.proximal_gradient,
}
LABELS = {
    "coordinate": "Coordinate descent",
    "subgradient": "Subgradient",
    "proximal": "Proximal gradient",
}
LIMIT = 100
SWEEP = Slider("sweep", "Sweep", 0, LIMIT, 3, whole=True, play=True)
CONTROLS = (
    SWEEP,
    Slider("alpha", "Penalty α", 0.001, 3, 0.1, log=True),
    Slider("tolerance", "Tolerance", 1e-5, 0.1, 1e-5, log=True, stops=(1e-4, 1e-3, 0.01)),
    Slider("correlation", "Correlation", 0, 0.99, 0.8, step=0.01),
    Menu("solver", "Solver", LABELS),
    estimator_menu(),
    NewSample(default=2),
)


@stage
def solve(
    solver: str, mix: float, alpha: float, correlation: float, seed: int
) -> tuple[list[pycore.Sweep], pycore.Fit]:
    """Every sweep up to the limit, whatever the tolerance, and the exact answer."""
    data = six_features(correlation, seed)
    trace = SOLVERS[solver](data.X, data.y, alpha, mix, tolerance=0, max_sweeps=LIMIT)
    sweeps = [trace.start, *trace.sweeps]
    while len(sweeps) <= LIMIT:  # a solver that has come to rest stays there
        sweeps.append(sweeps[-1])
    return sweeps, pycore.fit(data.X, data.y, alpha, mix)


def stopping_sweep(sweeps: Sequence[pycore.Sweep], tolerance: float) -> int | None:
    """The usual rule looks at how far the coefficients moved, and not at how far is left."""
    for index in range(1, len(sweeps)):
        if sweeps[index].change <= tolerance:
            return index
    return None


def faults(names: Sequence[str], now: pycore.Sweep, exact: pycore.Fit) -> tuple[float, list[str]]:
    """The largest error in a coefficient, and the features that are kept but should not be."""
    rows = list(zip(names, now.coef_std, exact.coef_std, strict=True))
    error = max(abs(found - right) for _, found, right in rows)
    return error, [name for name, found, right in rows if found != 0 and right == 0]


# A logarithmic axis has no zero, so the start is drawn at 0.4, which a drag rounds to sweep 0.
PLACES = [0.4, *range(1, LIMIT + 1)]
TICKS = {PLACES[index]: str(index) for index in (0, 1, 2, 5, 10, 20, 50, LIMIT)}
EARLY = Axis("Sweep (early ones spread out)", 0.4, LIMIT, log=True, ticks=TICKS, discrete=True)
FLOOR = 1e-10
SIZE = Axis("", FLOOR / 3, 10, log=True, ticks={1: "1", 1e-3: "10⁻³", 1e-6: "10⁻⁶", 1e-9: "10⁻⁹"})


@dataclass(frozen=True)
class Progress:
    cursor: int  # the sweep that the slider asks for
    last: int  # the sweep at which the solver stops
    color: Color

    @property
    def done(self) -> int:
        return min(self.cursor, self.last)

    def trace(
        self, x: Sequence[float], y: Sequence[float], name: str = "", first: int = 0
    ) -> list[Mark]:
        """In colour as far as the solver goes, and in grey where it would have gone."""
        made, unmade = slice(first, self.last + 1), slice(self.last, None)
        marks: list[Mark] = [
            Line(x[unmade], y[unmade], color="grey", weight=1.1, label=name),
            Line(x[made], y[made], color=self.color, key=name),
        ]
        if self.done >= first:
            marks.append(Points([x[self.done]], [y[self.done]], color=self.color, size=4, key=name))
        return marks

    @property
    def early(self) -> Along:
        return Along(SWEEP, PLACES[self.cursor], axis=EARLY, width="half")


def coefficients_panel(
    progress: Progress, axis: Axis, routes: dict[str, list[float]], exact: pycore.Fit
) -> Chart:
    marks: list[Mark] = [level("", goal) for goal in exact.coef_std if goal != 0]
    for name, route in routes.items():
        marks += progress.trace(PLACES, route, name)
    return progress.early.chart(axis, *marks, title="Coefficients", height=260)


def objective_panel(progress: Progress, objectives: list[float], lowest: float) -> Chart:
    axis = Axis.around("Mean loss plus penalty", objectives, [lowest])
    marks = [level("", lowest), *progress.trace(PLACES, objectives)]
    return progress.early.chart(axis, *marks, title="Objective", height=260)


def gauge_panel(
    progress: Progress, title: str, sizes: list[float], *rules: Mark, first: int = 0
) -> Chart:
    marks = progress.trace(range(LIMIT + 1), [max(size, FLOOR) for size in sizes], first=first)
    along = Along(SWEEP, progress.cursor)
    return along.chart(SIZE, *rules, *marks, title=title, width="third", height=200)


def summary(done: int, error: float, false: list[str], stop: int | None) -> Sentence:
    text = f"After {count(done, 'sweep')}, the worst coefficient is off by {number(error, 2)}."
    if false:
        text += f" The fit keeps {listing(false)}, which the exact answer drops."
    if stop:
        text += f" The solver stops at sweep {stop}."
    else:
        text += f" The solver has not stopped by sweep {LIMIT}."
    return Sentence(text)


@sim(
    "Watching a solver",
    caption=r"Forty synthetic rows of six standardized features, with the penalty $\alpha$ added "
    r"to the mean loss. In the first two charts, dashes mark the exact answer. The solver stops "
    r"once no coefficient moves by more than the tolerance. The grey curves show what it would "
    r"have gone on to do, down to $10^{-10}$.",
    controls=CONTROLS,
    presets={
        "Stopped too soon": {"sweep": LIMIT, "tolerance": 0.1},
        "Flat, but not finished": {"sweep": LIMIT, "correlation": 0.99, "tolerance": 0.01},
    },
    precompute=["solver"],
)
def view(
    sweep: int,
    alpha: float,
    tolerance: float,
    correlation: float,
    solver: str,
    estimator: str,
    seed: int,
) -> View:
    data, method = six_features(correlation, seed), ESTIMATORS[estimator]
    sweeps, exact = solve(solver, method.l1_ratio, alpha, correlation, seed)
    stop = stopping_sweep(sweeps, tolerance)
    progress = Progress(sweep, stop or LIMIT, method.color)
    now = sweeps[progress.done]
    error, false = faults(data.names, now, exact)

    routes = {name: [each.coef_std[j] for each in sweeps] for j, name in enumerate(data.names)}
    axis = Axis.around("Standardized coefficient", [-0.7, 1.7], exact.coef_std, *routes.values())
    changes = [each.change for each in sweeps]
    return View(
        [
            coefficients_panel(progress, axis, routes, exact),
            objective_panel(progress, [each.objective for each in sweeps], exact.objective),
            Bars(
                data.names,
                [Series("So far", now.coef_std, method.color)],
                axis,
                reference=Series("Exact", exact.coef_std, OLS.color),
                decimals=3,
                width="third",
            ),
            gauge_panel(
                progress, "Largest change", changes, level("tolerance", tolerance), first=1
            ),
            gauge_panel(progress, "Optimality violation", [each.violation for each in sweeps]),
            summary(progress.done, error, false, stop),
        ],
        landmarks={"sweep": {"stops": stop} if stop else {}},
        exports=[data_export(data), *code_exports(exact, data, label="Exact answer")],
        facts={
            "now": now,
            "exact": exact,
            "sweeps": sweeps,
            "stop": stop,
            "false": false,
            "error": error,
        },
    )
