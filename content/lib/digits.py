"""Handwritten digits of 8 × 8 pixels, from Alpaydin and Kaynak (1998), and pictures of weights."""

from collections.abc import Mapping, Sequence

import pycore
from data import Dataset
from pycore.sim import Axis, Chart, Line, Mark, Pixels, Text, read_data, stage

EACH, PITCH = 40, 9.5
PIXELS = [f"row {row + 1} column {column + 1}" for row in range(8) for column in range(8)]


@stage
def two_digits(first: int, second: int, seed: int) -> tuple[Dataset, Dataset]:
    """EACH images of each to train on, and the rest. The target is 1 for the first, else −1."""
    lines = read_data("digits.txt").splitlines()  # a line for each digit, and a word for each image
    random = pycore.Random(seed, "digits")
    firsts = random.shuffled(lines[first].split())
    seconds = random.shuffled(lines[second].split())
    X, y = [], []
    for one, other in zip(firsts, seconds, strict=True):  # alternating keeps both parts balanced
        X += [_ink(one), _ink(other)]
        y += [1.0, -1.0]
    return Dataset.of(PIXELS, X, y, "digit").split(2 * EACH)


def _ink(word: str) -> list[float]:
    """Each letter is a pixel, from a for blank to q for full."""
    return [(ord(letter) - ord("a")) / 16 for letter in word]


def tiles(images: Mapping[str, Sequence[float]], height: int = 200) -> Chart:
    """Images in a row, each shaded up to its own largest value: coloured if positive, else dark."""
    lefts = [PITCH * place for place in range(len(images))]
    marks: list[Mark] = []
    for left, (name, image) in zip(lefts, images.items(), strict=True):
        rows = [list(image[start : start + 8]) for start in range(0, 64, 8)]
        marks.append(Pixels(left, 0, rows, color="accent", label=name))
        frame = [left, left + 8, left + 8, left, left], [0, 0, 8, 8, 0]
        marks += [Line(*frame, color="grey", weight=0.75, guide=True), Text(left + 4, -1.3, name)]
    across, up = Axis.hidden(-0.3, lefts[-1] + 8.3), Axis.hidden(-2.6, 8.2)
    return Chart(across, up, marks, square=True, height=height)
