"""A sim is one function from its controls' values to a view. It also runs in the browser."""

from math import exp, log

from pycore.sim import Axis, Chart, Line, Rule, Sentence, Slider, View, number, sim

POURED = 90.0
DRINKABLE = 55.0


@sim(
    "Waiting for tea",
    caption="The gap between the tea and the room shrinks by the same share every minute.",
    controls=[
        Slider("rate", "Cooling rate", 0.02, 0.2, 0.05, step=0.005, unit="per minute"),
        Slider("room", "Room", -10, 40, 20, step=1, unit="°C"),
    ],
    presets={"A metal mug in winter": {"rate": 0.15, "room": 0}},
)
def cooling(rate: float, room: float) -> View:
    time = Axis("Minutes since pouring", 0, 70)
    minutes = time.spread(71)
    degrees = [room + (POURED - room) * exp(-rate * minute) for minute in minutes]
    wait = log((POURED - room) / (DRINKABLE - room)) / rate
    marks = [
        Rule(y=DRINKABLE, label="Cool enough to drink", dashed=True),
        Line(minutes, degrees, label="Tea", color="accent"),
    ]
    return View(
        [
            Chart(time, Axis("Temperature (°C)", -10, 100), marks),
            Sentence(f"The tea is cool enough to drink after {number(wait)} minutes."),
        ],
        facts={"wait": wait},
    )
