"""A few images of each of the ten digits to learn from, and ten pictures side by side."""

from collections.abc import Sequence

import pycore
from data import Dataset
from lib.digits import PIXELS
from pycore.sim import Axis, Chart, Color, Line, Mark, Pixels, Text, Width, read_data

EACH = 10


def ten_digits(seed: int = 0) -> tuple[Dataset, Dataset]:
    """EACH images of every digit to train on, and the rest. Ink runs from 0 to 1."""
    random = pycore.Random(seed, "ten digits")
    by_digit = [random.shuffled(line.split()) for line in read_data("digits.txt").splitlines()]
    images = [image for one_of_each in zip(*by_digit, strict=True) for image in one_of_each]
    X = [[(ord(ink) - ord("a")) / 16 for ink in image] for image in images]
    return Dataset.of(PIXELS, X, list(range(10)) * len(by_digit[0]), "digit").split(10 * EACH)


def ten_tiles(
    images: Sequence[Sequence[float]], color: Color, title: str = "", width: Width = "full"
) -> Chart:
    """Two rows of five, each shaded up to its own largest value: coloured if positive."""
    marks: list[Mark] = []
    for digit, image in enumerate(images):
        left, foot = 9.5 * (digit % 5), 0 if digit >= 5 else 11.5
        rows = [[round(value, 4) for value in image[at : at + 8]] for at in range(0, 64, 8)]
        across = [left, left + 8, left + 8, left, left]
        up = [foot, foot, foot + 8, foot + 8, foot]
        marks += [
            Pixels(left, foot, rows, color=color, label=str(digit)),
            Line(across, up, color="grey", weight=0.75, guide=True),
            Text(left + 4, foot - 1.5, str(digit)),
        ]
    x, y = Axis.hidden(-0.3, 46.3), Axis.hidden(-3, 19.8)
    return Chart(x, y, marks, square=True, height=250, title=title, width=width)
