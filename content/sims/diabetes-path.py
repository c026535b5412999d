"""The exact lasso path on the diabetes data of Efron, Hastie, Johnstone and Tibshirani (2004)."""

import pycore
from data import diabetes
from lib.estimators import LASSO, say
from lib.exports import model_exports
from lib.panels import path_chart
from pycore.sim import (
    Along,
    Axis,
    Chart,
    Slider,
    Table,
    View,
    count,
    just_above,
    number,
    sim,
    stage,
)

POSITION = Slider("position", "Position on the path", 0, 1, 0.3, step=0.01, play=True)
SIZE = Axis("Position: share of the full budget", 0, 1)


@stage
def trace() -> tuple[pycore.Path, pycore.Knots, list[float]]:
    """The path, its knots, and their positions. Between knots the path is exactly straight."""
    path = pycore.fit_path(diabetes().X, diabetes().y, alphas=[0])
    knots = pycore.lasso_knots(path)
    sizes = [sum(map(abs, fit.coef_std)) for fit in knots.fits]
    return path, knots, [size / sizes[-1] for size in sizes]


def paths_panel(along: Along, knots: pycore.Knots, fit: pycore.Fit) -> Chart:
    coefs = [knot.coef_std for knot in knots.fits]
    up = Axis("Progression per standard deviation", -42, 42)
    return path_chart(along, up, diabetes().names, coefs, fit.coef_std, labels="right", height=360)


def events_panel(knots: pycore.Knots, alpha: float) -> Table:
    rows, ahead, has_left = [], [], set()
    for event in knots.events:
        verb = "returns" if event.feature in has_left else event.kind
        words = f"{diabetes().names[event.feature]} {verb}"
        rows.append([words, number(event.alpha)])
        if event.alpha <= alpha:
            ahead.append(words)
        if event.kind == "leaves":
            has_left.add(event.feature)
    return Table(["In order", "α"], rows, muted=ahead, width="third")


def hdl_panel(along: Along, knots: pycore.Knots, fit: pycore.Fit) -> Chart:
    hdl = diabetes().index("HDL")
    line = along.line([knot.coef_std[hdl] for knot in knots.fits], "HDL")
    dot = along.dots(fit.coef_std[hdl], zeros=True)
    return along.chart(Axis("HDL, magnified", -13, 7), line, dot, height=170)


@sim(
    "The diabetes path",
    caption=r"Real data: 442 patients, from Efron, Hastie, Johnstone and Tibshirani (2004). The "
    r"position is $\sum |b_j|$ as a share of its least-squares value, and the table gives the "
    r"penalty $\alpha$ at each bend.",
    controls=[POSITION],
)
def view(position: float) -> View:
    data = diabetes()
    path, knots, places = trace()
    # A budget for the coefficients and a penalty on them are two names for one fit.
    budget = position * pycore.budget_for_alpha(path, 0)
    fit = path.at(pycore.alpha_for_budget(path, budget))
    r2 = pycore.r2(data.y, fit.predict(data.X))

    where = dict(zip(knots.alphas, places, strict=True))
    leaves = next(where[event.alpha] for event in knots.events if event.kind == "leaves")
    along = Along(POSITION, position, places, LASSO.color, axis=SIZE, width="two-thirds")
    return View(
        [
            paths_panel(along, knots, fit),
            events_panel(knots, fit.alpha),
            hdl_panel(along, knots, fit),
            say(
                f"Here α is {number(fit.alpha)}. The lasso keeps "
                f"{count(len(fit.active), 'feature')}, and its training R² is {r2:.3f}.",
                "third",
            ),
        ],
        landmarks={"position": {"HDL leaves": just_above(leaves)}},
        exports=model_exports(fit, data),
        facts={
            "coef": fit.coef_std,
            "alpha": fit.alpha,
            "r2": r2,
            "events": knots.events,
            "kept": [data.names[j] for j in fit.active],
            "places": where,
        },
    )
