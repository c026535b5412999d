"""Near-infrared spectra of chopped meat, from a Tecator Infratec Food and Feed Analyzer.

The source is `meats` in the R package modeldata. The data may be passed on only with their
permission note, which heads `meats.txt`. After it comes a line for each of the 215 rows: the per
cent of water, fat and protein, and then 100 absorbances in units of 0.00001. A spectrum is smooth,
so it is stored as its third differences, which are short. Nothing is lost.

The source gives only the range, 850 to 1050 nm, so the wavelength of each channel is nominal.
"""

from functools import cache
from itertools import accumulate

from data.dataset import Dataset, Row
from pycore.sim import read_data

WAVELENGTHS = tuple(range(850, 1050, 2))
CONTENTS = ("water", "fat", "protein")
CREDIT = "Recorded on a Tecator Infratec Food and Feed Analyzer"


def permission_note() -> str:
    return " ".join(read_data("meats.txt").partition("\n\n")[0].split())


def _spectrum(differences: list[str]) -> Row:
    values = [int(word) for word in differences]
    for _ in range(3):
        values = list(accumulate(values))
    return tuple(value / 100_000 for value in values)


@cache
def meat_file(target: str = "fat") -> Dataset:
    """All 215 rows as published, some of which are exact repeats."""
    lines = [line.split() for line in read_data("meats.txt").partition("\n\n")[2].splitlines()]
    X = tuple(_spectrum(words[len(CONTENTS) :]) for words in lines)
    y = tuple(float(words[CONTENTS.index(target)]) for words in lines)
    names = tuple(f"nm{wavelength}" for wavelength in WAVELENGTHS)
    return Dataset("Meat spectra", names, X, y, target, unit="%", credit=CREDIT)


@cache
def meats(target: str = "fat") -> Dataset:
    """The 193 distinct rows, each where it first appears."""
    file = meat_file(target)
    return file.rows(i for i, row in enumerate(file.X) if file.X.index(row) == i)
