"""A line to place by hand, with each miss drawn as a square."""

import pycore
from data import Dataset
from lib.estimators import OLS
from lib.exports import OWN_UNITS, model_exports
from lib.panels import level
from pycore.sim import (
    Along,
    Axis,
    Chart,
    Draggable,
    Equation,
    Handle,
    Line,
    Mark,
    Rects,
    Sentence,
    Slider,
    Toggle,
    View,
    curve,
    sim,
)

X, Y = Axis("x", 0, 11), Axis("y", 0, 10)
SLOPE = Slider("slope", "Slope b", -1, 1.5, 0.2, step=0.025)
TOTAL = Axis("Total area of the squares (RSS)", 0, 80)
POINTS = [(1.0, 2.0), (3.0, 5.0), (5.0, 4.0), (7.0, 8.0), (9.0, 6.0)]
TILT_AT = 6  # where the handle for the slope sits
LINE = r"\hat y = \live{intercept} \live{sign} \moved{\live{slope}}\,x"

Point = tuple[float, float]


def rss(points: list[Point], intercept: float, slope: float) -> float:
    """Each miss is squared, so that one above the line cannot cancel one below."""
    return sum((y - intercept - slope * x) ** 2 for x, y in points)


def squares(points: list[Point], intercept: float, slope: float) -> Rects:
    """A square on each residual. It opens away from the line, unless that is off the chart."""
    xs, ys = [x for x, _ in points], [y for _, y in points]
    fitted = [intercept + slope * x for x in xs]
    far_edges = []
    for x, y, prediction in zip(xs, ys, fitted, strict=True):
        side = prediction - y if slope >= 0 else y - prediction
        if not X.low <= x + side <= X.high:
            side = -side
        far_edges.append(x + side)
    return Rects(xs, ys, far_edges, fitted, color="accent", outline=True, opacity=0.7)


def line_panel(
    points: list[Point], intercept: float, slope: float, best: pycore.Fit | None
) -> Chart:
    marks: list[Mark] = [squares(points, intercept, slope)]
    if best:
        marks.append(
            Line(
                X.ends,
                best.predict([[x] for x in X.ends]),
                color=OLS.color,
                dashed=True,
                weight=1.5,
            )
        )
    marks.append(curve(lambda x: intercept + slope * x, X.ends, color="accent", weight=2.5))
    for index, (x, y) in enumerate(points):
        marks.append(
            Handle(x=x, y=y, color="ink", label=f"Point {index + 1}", point=("points", index))
        )
    marks.append(Handle(x=0, y=intercept, label="Intercept", sets_y="intercept"))
    within_reach = min(max(intercept + slope * TILT_AT, Y.low), Y.high)
    marks.append(
        Handle(
            x=TILT_AT,
            y=within_reach,
            label="Slope",
            sets_y="slope",
            origin=(0, intercept),
            unit=TILT_AT,
            guide=True,
        )
    )
    return Chart(X, Y, marks, square=True, width="half", height=342)


def bowl_panel(points: list[Point], intercept: float, slope: float, least: float) -> Chart:
    bowl = curve(lambda tilt: rss(points, intercept, tilt), SLOPE.grid(), color="grey", key="total")
    floor = level("least possible", least, OLS.color)
    along = Along(SLOPE, slope, color="accent", width="half")
    return along.chart(TOTAL, floor, bowl, now=[rss(points, intercept, slope)], height=342)


def describe_best(fit: pycore.Fit) -> str:
    if not fit.unique:
        return "All the points have the same x, so every slope can do equally well."
    return f"The best line has intercept {fit.intercept:.2f} and slope {fit.coef[0]:.2f}."


def settings_for_best(fit: pycore.Fit) -> dict[str, float]:
    """The sliders cannot reach every best line, but the dashed one can always be shown."""
    slope, intercept = round(fit.coef[0], 6), round(fit.intercept, 6)
    if SLOPE.low <= slope <= SLOPE.high and Y.low <= intercept <= Y.high:
        return {"slope": slope, "intercept": intercept, "best": True}
    return {"best": True}


@sim(
    "Least squares by hand",
    caption="Drag the line by its two handles, or move the points. Each square stands on one "
    "residual, so the shaded area is the residual sum of squares.",
    controls=[
        SLOPE,
        Slider("intercept", "Intercept b₀", 0, 10, 3, step=0.05),
        Toggle("best", "Show the best line"),
        Draggable("points", "Points", POINTS, (0, 10), (0, 10)),
    ],
    presets={
        "One stray point": {"points": [*POINTS[:4], (9, 0)], "best": True},
        "Bunched in x": {"points": [(4.7 + x / 15, y) for x, y in POINTS], "best": True},
    },
    precompute=["best"],
)
def view(slope: float, intercept: float, best: bool, points: list[Point]) -> View:
    xs, ys = [x for x, _ in points], [y for _, y in points]
    data = Dataset.of(["x"], [[x] for x in xs], ys)
    fit = pycore.fit(data.X, data.y, alpha=0)  # no penalty: least squares
    yours = rss(points, intercept, slope)

    terms = {
        "intercept": f"{intercept:.2f}",
        "sign": " − " if slope < 0 else " + ",
        "slope": f"{abs(slope):.3f}",
    }
    return View(
        [
            line_panel(points, intercept, slope, fit if best else None),
            bowl_panel(points, intercept, slope, fit.rss),
            Equation(LINE, terms, width="half"),
            Sentence(
                f"Your squares add up to {yours:.2f}, and the least possible is "
                f"{fit.rss:.2f}. {describe_best(fit) if best else ''}",
                width="half",
            ),
        ],
        shortcuts={"The best line": settings_for_best(fit)},
        exports=model_exports(fit, data, OWN_UNITS),
        facts={
            "rss": yours,
            "least": fit.rss,
            "line": [fit.intercept, *fit.coef],
            "x": xs,
            "y": ys,
        },
    )
