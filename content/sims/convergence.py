"""Three solvers, one sweep at a time, and three ways to ask whether they have finished."""

import pycore
from data import six_features
from lib.estimators import ESTIMATORS, LASSO, NET, OLS, RIDGE, options
from lib.exports import model_exports
from lib.panels import cursor
from pycore.sim import (
    Axis,
    Bars,
    Chart,
    Line,
    Mark,
    Menu,
    NewSample,
    Points,
    Rule,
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
    "coordinate": ("Coordinate descent", pycore.coordinate_descent),
    "subgradient": ("Subgradient", pycore.subgradient_descent),
    "proximal": ("Proximal gradient", pycore.proximal_gradient),
}
LIMIT, FLOOR = 100, 1e-10
SWEEPS = Axis("Sweep", 0, LIMIT)
SIZE = Axis("", FLOOR / 3, 10, log=True, ticks={1: "1", 1e-3: "10⁻³", 1e-6: "10⁻⁶", 1e-9: "10⁻⁹"})


@stage
def run(
    solver: str, mix: float, alpha: float, correlation: float, seed: int
) -> tuple[list[pycore.Sweep], pycore.Fit]:
    """Every sweep up to the limit, whatever the tolerance, and the exact answer."""
    data = six_features(correlation, seed)
    trace = SOLVERS[solver][1](data.X, data.y, alpha, mix, tolerance=0, max_sweeps=LIMIT)
    at_rest = trace.sweeps[-1:] * (LIMIT - len(trace.sweeps))
    return [trace.start, *trace.sweeps, *at_rest], pycore.fit(data.X, data.y, alpha, mix)


@sim(
    "Watching a solver",
    caption=r"Forty synthetic rows of six standardized features, with the penalty $\alpha$ added "
    r"to the mean loss. The solver stops once no coefficient moves by more than the tolerance. "
    r"The grey curves show what it would have gone on to do, down to $10^{-10}$.",
    controls=[
        Slider("sweep", "Sweep", 0, LIMIT, 1, whole=True, play=True),
        Slider("alpha", "Penalty α", 0.001, 3, 0.1, log=True),
        Slider("tolerance", "Tolerance", 1e-5, 0.1, 1e-5, log=True, stops=(1e-4, 1e-3, 0.01)),
        Slider("correlation", "Correlation", 0, 0.99, 0.8, step=0.01),
        Menu("solver", "Solver", {key: label for key, (label, _) in SOLVERS.items()}),
        Menu("estimator", "Estimator", options(LASSO, RIDGE, NET)),
        NewSample(default=2),
    ],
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
    sweeps, exact = run(solver, method.l1_ratio, alpha, correlation, seed)
    stop = next((k for k in range(1, LIMIT + 1) if sweeps[k].change <= tolerance), None)
    last = stop or LIMIT
    done = min(sweep, last)
    now, ticks = sweeps[done], range(LIMIT + 1)

    def chart(title: str, axis: Axis, values: list[float], *rules: Mark, first: int = 0) -> Chart:
        shown = [max(value, FLOOR) for value in values]
        marks = [
            *rules,
            Line(ticks[last:], shown[last:], color="grey", weight=1.1),
            Line(ticks[first : last + 1], shown[first : last + 1], color=method.color),
            cursor("sweep", sweep),
            *[Points([done], [shown[done]], color=method.color, size=4.5)] * (done >= first),
        ]
        return Chart(SWEEPS, axis, marks, title=title, width="third", height=200)

    heights = [one.objective for one in sweeps]
    lowest = Rule(y=exact.objective, color="grey", dashed=True)
    enough = Rule(y=tolerance, color="grey", dashed=True, label="tolerance")
    pairs = dict(zip(data.names, zip(now.coef_std, exact.coef_std, strict=True), strict=True))
    false = [name for name, (b, best) in pairs.items() if b and not best]
    error = max(abs(b - best) for b, best in pairs.values())
    reach = Axis.around("Standardized coefficient", [-1, 2], exact.coef_std, sweeps[1].coef_std)
    ending = (
        f"The solver stops at sweep {stop}."
        if stop
        else f"The solver has not stopped by sweep {LIMIT}."
    )
    return View(
        [
            Bars(
                data.names,
                [Series("So far", now.coef_std, method.color)],
                reach,
                reference=Series("Exact", exact.coef_std, OLS.color),
                decimals=3,
            ),
            chart("Objective", Axis.around("", heights, [exact.objective]), heights, lowest),
            chart("Largest change", SIZE, [one.change for one in sweeps], enough, first=1),
            chart("Optimality violation", SIZE, [one.violation for one in sweeps]),
            Sentence(
                f"After {count(done, 'sweep')}, the worst coefficient is off by {number(error, 2)}."
                + f" There is a false non-zero for {listing(false)}." * bool(false)
                + f" {ending}",
            ),
        ],
        landmarks={"sweep": {"stops": stop} if stop else {}},
        exports=model_exports(exact, data.names, data.X, data.y),
        facts={"now": now, "exact": exact, "sweeps": sweeps, "stop": stop, "false": false}
        | {"error": error},
    )
