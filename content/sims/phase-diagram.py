"""How often the lasso finds exactly the true features, as rows and features are added."""

from lib.estimators import LASSO, say
from lib.panels import landmark
from lib.recovery.witness import ALPHA, NOISE, SAMPLES, chance, rows_needed, spreads
from pycore.sim import (
    Along,
    Axis,
    Chart,
    Export,
    Handle,
    Heat,
    Line,
    Mark,
    Menu,
    Points,
    Slider,
    Toggle,
    View,
    csv_text,
    precomputed,
    sim,
    stage,
)

STOPS = [round(16 * 2 ** (step / 4)) for step in range(25)]
ROWS = Slider("rows", "Rows n", 16, 1024, 54, log=True, whole=True, stops=STOPS, play=True)
FEATURES = Slider("features", "Features p", 20, 20_000, 200, log=True, whole=True)
FOUND = Axis("Found exactly (%)", 0, 100)
SCALED = Axis("n / (2k log(p − k))", 0.2, 5, log=True)
SHADED = FEATURES.axis.spread(19)  # the numbers of features at which the diagram is worked out
COMPARED = (20, 200, 20_000)


@precomputed
def summaries(k: int) -> list[list[float]]:
    """The costly part, which serves for any number of useless features."""
    return [spreads(n, k) for n in STOPS]


@stage
def chances(k: int, borrowed: float) -> dict[float, list[float]]:
    """For each number of features, the percentage at each number of rows."""
    return {
        p: [round(100 * chance(summary, k, p, borrowed), 1) for summary in summaries(k)]
        for p in (*SHADED, *COMPARED)
    }


def chance_now(rows: int, features: int, k: int, borrowed: float) -> float:
    summary = summaries(k)[STOPS.index(rows)] if rows in STOPS else spreads(rows, k)
    return 100 * chance(summary, k, features, borrowed)


def diagram_panel(table: dict[float, list[float]], rows: int, features: int, k: int) -> Chart:
    marks: list[Mark] = [
        Heat([table[p] for p in SHADED], reach=100, color=LASSO.color, label=FOUND.label),
        Line([rows_needed(k, p) for p in SHADED], SHADED, dashed=True, key="threshold"),
        Handle(x=rows, y=features, sets_x="rows", sets_y="features", label="Rows and features"),
    ]
    return Chart(ROWS.axis, FEATURES.axis, marks, width="half", height=320)


def slices_panel(
    table: dict[float, list[float]], rows: int, features: int, k: int, now: float, scaled: bool
) -> Chart:
    def position(n: int, p: int) -> float:
        return n / rows_needed(k, p) if scaled else n

    marks: list[Mark] = []
    for p, weight in zip(COMPARED, (1.0, 2.25, 3.5), strict=True):
        across = [position(n, p) for n in STOPS]
        marks.append(Line(across, table[p], color=LASSO.color, weight=weight, label=f"p = {p:,}"))
    marks.append(landmark("", 1) if scaled else Along(ROWS, rows).cursor)
    marks.append(Points([position(rows, features)], [now], color="accent", size=4.5))
    axis = SCALED if scaled else ROWS.axis
    return Chart(axis, FOUND, marks, title="Three slices", labels="key", width="half", height=320)


@sim(
    "When the lasso finds the truth",
    caption=r"Synthetic Gaussian features, of which $k$ have an effect of 1, with "
    rf"$\sigma = {NOISE}$ and $\alpha = {ALPHA}$. All are unrelated, except that one useless "
    r"feature may be an impostor, with the correlation $m/k$ with each real one. The dashed line "
    rf"is $n = 2k \log(p - k)$. Each chance rests on {SAMPLES} samples.",
    controls=[
        ROWS,
        FEATURES,
        Menu("real", "Real features k", {"2": "2", "5": "5", "10": "10"}, "5"),
        Slider("borrowed", "The impostor's borrowed share m", 0, 1.3, 0, step=0.05),
        Toggle("scaled", "Rescale the rows", False),
    ],
    presets={
        "Too few rows": {"rows": 27},
        "Far more features than rows": {"rows": 215, "features": 20_000},
        "No number of rows is enough": {"rows": 1024, "borrowed": 1.1},
    },
    precompute=["real"],
)
def view(rows: int, features: int, real: str, borrowed: float, scaled: bool) -> View:
    k = int(real)
    now, table = chance_now(rows, features, k, borrowed), chances(k, borrowed)
    listed = ([n, p, table[p][place]] for p in COMPARED for place, n in enumerate(STOPS))
    data = csv_text(["rows", "features", "found exactly (%)"], listed)
    return View(
        [
            diagram_panel(table, rows, features, k),
            slices_panel(table, rows, features, k, now, scaled),
            say(
                f"With {rows:,} rows and {features:,} features, the lasso keeps the {k} real ones, "
                f"with the right signs and nothing else, in {now:.0f}% of samples. The dashed "
                f"line is at {rows_needed(k, features):.0f} rows."
            ),
        ],
        exports=[Export("Data", "data.csv", lambda: data)],
        facts={"chance": now, "curves": {p: table[p] for p in COMPARED}, "stops": STOPS},
    )
