"""The lasso's error against σ²k log p / n, and the cone behind that rate. Synthetic data."""

import numpy as np

import pycore
from lib.estimators import LASSO, say
from lib.recovery.cone import (
    OPENING,
    SIGMA,
    Design,
    curvature,
    flattest_in_cone,
    lasso_error,
    noise_threshold,
    rate,
    sample,
)
from pycore.sim import (
    Along,
    Axis,
    Chart,
    Export,
    Line,
    Mark,
    Points,
    Polygon,
    Slider,
    Text,
    View,
    Work,
    csv_text,
    number,
    precomputed,
    sim,
)

STOPS = [50, 70, 100, 140, 200, 280, 400]
ROWS = Slider("rows", "Rows n", 50, 400, 100, log=True, whole=True, stops=STOPS, snaps=True)
CONTROLS = [
    ROWS,
    Slider("features", "Features p", 32, 512, 128, log=True, whole=True, stops=[32, 128, 512]),
    Slider("real", "Real features k", 2, 8, 4, whole=True, stops=[2, 4, 8]),
    Slider("correlation", "Correlation", 0, 0.6, 0, stops=[0, 0.3, 0.6]),
    Slider("multiple", "α, in noise thresholds", 0.25, 2, 2, log=True, stops=[0.25, 0.5, 1, 2]),
]
SAMPLES = 5
COMPARED = (Design(features=32, real=2), Design(features=256, real=8))
ERROR = Axis("Squared error ‖b − β‖²", 0.003, 10, log=True)


@precomputed
def trials(
    features: int, real: int, correlation: float, multiple: float
) -> Work[list[dict[str, list[float]]]]:
    """For each number of rows, and in each sample: the error, and how it is shared out."""
    design, found = Design(features, real, correlation), []
    for rows in STOPS:
        alpha = multiple * noise_threshold(design, rows)
        errors = np.array([lasso_error(*sample(design, rows, s), alpha) for s in range(SAMPLES)])
        found.append(
            {
                "squared": (errors**2).sum(axis=1).tolist(),
                "on real": np.abs(errors[:, :real]).sum(axis=1).tolist(),
                "on useless": np.abs(errors[:, real:]).sum(axis=1).tolist(),
            }
        )
        yield len(found) / len(STOPS)
    return found


@precomputed
def lowest_curvatures(features: int, real: int, correlation: float) -> dict[str, list[float]]:
    """In the first sample: the least curvature in any direction, and the least within the cone."""
    anywhere, in_cone = [], []
    for rows in STOPS:
        X, _, _ = sample(Design(features, real, correlation), rows, seed=0)
        # With fewer rows than features, some direction changes no prediction at all.
        lowest = np.linalg.eigvalsh(X.T @ X / rows)[0] if rows >= features else 0
        anywhere.append(round(float(lowest), 4))
        in_cone.append(round(curvature(X, flattest_in_cone(X, real)), 4))
    return {"anywhere": anywhere, "in cone": in_cone}


def mean_errors(found: list[dict[str, list[float]]]) -> list[float]:
    return [round(pycore.mean(trial["squared"]), 4) for trial in found]


def compared_line(x: list[float], design: Design, errors: list[float]) -> Line:
    label = f"k = {design.real}, p = {design.features}"
    return Line(x, errors, color="grey", dashed=design == COMPARED[0], label=label)


def rows_panel(along: Along, errors: list[float], others: dict[Design, list[float]]) -> Chart:
    lines = [compared_line([*STOPS], other, others[other]) for other in others]
    now = errors[STOPS.index(int(along.value))]
    yours = along.line(errors, "yours")
    return along.chart(ERROR, *lines, yours, now=[now], title="By rows", labels="key", height=270)


def rate_panel(
    design: Design, rows: int, errors: list[float], others: dict[Design, list[float]]
) -> Chart:
    marks: list[Mark] = [
        compared_line([rate(other, n) for n in STOPS], other, others[other]) for other in others
    ]
    marks.append(Line([rate(design, n) for n in STOPS], errors, color=LASSO.color, label="yours"))
    marks.append(Points([rate(design, rows)], [errors[STOPS.index(rows)]], color=LASSO.color))
    across = Axis("σ²k log p / n", 0.003, 0.3, log=True)
    return Chart(across, ERROR, marks, title="By rate", labels="key", width="half", height=270)


def cone_panel(trial: dict[str, list[float]]) -> Chart:
    across, up = Axis("Σ|Δ| on real features", 0, 3), Axis("Σ|Δ| on useless ones", 0, 2)
    corner = up.high / OPENING
    marks: list[Mark] = [
        Polygon([0, corner, across.high, across.high], [0, up.high, up.high, 0], color="grey"),
        Text(2, 1.4, "the cone", color="grey"),
        Points(trial["on real"], trial["on useless"], color=LASSO.color, size=4),
    ]
    return Chart(across, up, marks, title="The cone", width="half", height=230)


def curvature_panel(along: Along, lowest: dict[str, list[float]]) -> Chart:
    return along.chart(
        Axis("Least curvature", 0, 0.7),
        along.line(lowest["anywhere"], "in any direction", color="ink", dashed=True),
        along.line(lowest["in cone"], "found in the cone"),
        now=[lowest["in cone"][STOPS.index(int(along.value))]],
        title="Curvature",
        labels="key",
        height=230,
    )


@sim(
    "The lasso's rate of error",
    caption=rf"Synthetic, equally correlated features, with $k$ effects of $\pm 1$ and $\sigma = "
    rf"{SIGMA}$. The penalty $\alpha$ is a multiple of $\sigma \sqrt{{2 \log p / n}}$. An error is "
    f"the mean of {SAMPLES} samples, and the grey curves are for independent features. "
    "The curvature in the cone comes from a search, so the true least may be lower.",
    controls=CONTROLS,
    presets={
        "Far more features": {"features": 512},
        "Correlated": {"correlation": 0.6},
        "Out of the cone": {"multiple": 0.25},
    },
)
def view(rows: int, features: int, real: int, correlation: float, multiple: float) -> Work[View]:
    design, place = Design(features, real, correlation), STOPS.index(rows)
    found = yield from trials(features, real, correlation, multiple)
    others = {}
    for other in COMPARED:
        others[other] = mean_errors(pycore.finish(trials(*other, multiple)))
    errors, lowest = mean_errors(found), lowest_curvatures(features, real, correlation)
    shares = zip(found[place]["on real"], found[place]["on useless"], strict=True)
    inside = sum(on_useless <= OPENING * on_real for on_real, on_useless in shares)
    rates = [rate(design, n) for n in STOPS]
    table = csv_text(["rows", "rate", "squared error"], zip(STOPS, rates, errors, strict=True))

    along = Along(ROWS, rows, STOPS, LASSO.color, width="half")
    return View(
        [
            rows_panel(along, errors, others),
            rate_panel(design, rows, errors, others),
            cone_panel(found[place]),
            curvature_panel(along, lowest),
            say(
                f"With {rows} rows, the lasso's squared error is {number(errors[place])}, or "
                f"{errors[place] / rates[place]:.1f} times σ²k log p / n. The error lies in the "
                f"cone in {inside} of {SAMPLES} samples."
            ),
        ],
        exports=[Export("Data", "data.csv", lambda: table)],
        facts={
            "error": errors[place],
            "ratios": [error / at for error, at in zip(errors, rates, strict=True)],
            "inside": inside,
            "anywhere": lowest["anywhere"][place],
            "in_cone": lowest["in cone"][place],
        },
    )
