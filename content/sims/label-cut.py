"""A cut turns the surge into a yes or a no, and sets the score that any classifier must beat."""

from lib.classification.surge_classes import TRAIN, cut_slider
from lib.exports import data_export
from pycore.sim import Along, Axis, Chart, Histogram, Sentence, View, curve, sim

CUT, SURGE, TRIPS = cut_slider(10, 180), Axis("Surge (₹)", 10, 180), Axis("Trips", 0, 20)
ACCURACY = Axis("Accuracy", 0.45, 1.02, ticks={0.5: "50%", 0.75: "75%", 1: "100%"})


def baseline(cut: float) -> float:
    """The accuracy of giving every trip the commoner label."""
    high = sum(TRAIN.labels(cut))
    return max(high, TRAIN.n - high) / TRAIN.n


BASELINES = curve(baseline, SURGE.spread(171), color="grey")


@sim(
    "Cutting a number in two",
    caption="The 150 synthetic training trips. Those above the cut are labelled *high*.",
    controls=[CUT],
    presets={"Even classes": {"cut": 95}, "A rare event": {"cut": 150}},
)
def view(cut: float) -> View:
    labels, score, along = TRAIN.labels(cut), baseline(cut), Along(CUT, cut, width="half")
    high, below = sum(labels), (y for y in TRAIN.y if y <= cut)
    # The bins start at the cut, so that none holds trips of both classes.
    bars = [
        Histogram(below, 5, start=cut, color="grey", label="low", opacity=0.5),
        Histogram((y for y in TRAIN.y if y > cut), 5, start=cut, label="high"),
        along.cursor,
    ]
    verdict = (
        f"Always answering “{'high' if 2 * high > TRAIN.n else 'low'}” is right {score:.0%} of the "
        "time, without looking at a single feature."
        if score < 1
        else "With one class only, there is nothing to learn."
    )
    return View(
        [
            Chart(SURGE, TRIPS, bars, title="The two classes", labels="key", width="half"),
            along.chart(
                ACCURACY, BASELINES, now=[score], title="Always giving the commoner answer"
            ),
            Sentence(f"A cut at ₹{cut:g} gives {high} high and {TRAIN.n - high} low. {verdict}"),
        ],
        exports=[data_export(TRAIN, high=labels)],
        facts={"high": high, "baseline": score},
    )
