"""A cut turns the surge into a yes or a no, and sets the score that any classifier must beat."""

from lib.classification.surge_classes import TRAIN, cut_slider
from lib.exports import data_export
from pycore.sim import Along, Axis, Chart, Histogram, Mark, Sentence, View, curve, sim

CUT, SURGE, TRIPS = cut_slider(10, 180), Axis("Surge (₹)", 10, 180), Axis("Trips", 0, 20)
ACCURACY = Axis("Accuracy", 0.45, 1.02, ticks={0.5: "50%", 0.75: "75%", 1: "100%"})


def baseline(cut: float) -> float:
    """The accuracy of giving every trip the commoner label."""
    high = sum(TRAIN.labels(cut))
    return max(high, TRAIN.n - high) / TRAIN.n


BASELINES = curve(baseline, SURGE.spread(171), color="grey")


def class_chart(cut: float, cursor: Mark) -> Chart:
    low = [surge for surge in TRAIN.y if surge <= cut]
    high = [surge for surge in TRAIN.y if surge > cut]
    # The bins start at the cut, so that none holds trips of both classes.
    marks = [
        Histogram(low, 5, start=cut, color="grey", label="low", opacity=0.5),
        Histogram(high, 5, start=cut, label="high"),
        cursor,
    ]
    return Chart(SURGE, TRIPS, marks, title="The two classes", labels="key", width="half")


def verdict(high: int, accuracy: float) -> str:
    if accuracy == 1:
        return "With one class only, there is nothing to learn."
    commoner = "high" if 2 * high > TRAIN.n else "low"
    return (
        f"Always answering “{commoner}” is right {accuracy:.0%} of the time, without looking at a "
        "single feature."
    )


@sim(
    "Cutting a number in two",
    caption="The 150 synthetic training trips. Those above the cut are labelled *high*.",
    controls=[CUT],
    presets={"Even classes": {"cut": 95}, "A rare event": {"cut": 150}},
)
def view(cut: float) -> View:
    labels = TRAIN.labels(cut)
    high = sum(labels)
    accuracy = baseline(cut)

    along = Along(CUT, cut, width="half")
    baseline_chart = along.chart(
        ACCURACY, BASELINES, now=[accuracy], title="Always giving the commoner answer"
    )
    sentence = Sentence(
        f"A cut at ₹{cut:g} gives {high} high and {TRAIN.n - high} low. {verdict(high, accuracy)}"
    )
    return View(
        [class_chart(cut, along.cursor), baseline_chart, sentence],
        exports=[data_export(TRAIN, high=labels)],
        facts={"high": high, "baseline": accuracy},
    )
