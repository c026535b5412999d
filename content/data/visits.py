"""Visits to a doctor by 2,000 people in the RAND Health Insurance Experiment. Public domain.

The source is `datasets/randhie/src/randhie.csv` in statsmodels, from Cameron and Trivedi (2005).
It has a row for each year of each of 5,912 people. We made one row of each person (`zper`), left
out those whose first year lacks `educdec`, shuffled the rest with `Random(0, "doctor visits")`,
and kept the first 2,000. So any run of rows is a random sample. Relatives cannot be told apart
from strangers, and some rows are relatives.

The features are from the person's first year, rounded. The source fills some gaps with averages.
On the deductible plan it records the coinsurance as 0 or 100, so read those two columns together.

    coinsurance    coins          per cent of a medical bill that the family pays
    deductible     idp            1 on the plan with a deductible for each person
    age            xage           in whole years
    child          child          1 if under 18
    female         female
    family size    num
    schooling      educdec        years, of the family's decision maker
    income         income         in thousands of dollars
    diseases       disea          an index of chronic disease
    limitation     physlm         1 for a physical limitation; a filled gap counts as 0
    mental health  mhi            an index, up to 100
    poor health    hlthf + hlthp  1 if they rated their own health fair or poor

The other columns cover all of the person's years.

    visits         mdvis          face-to-face visits to a doctor, added up
    years          time           time in the experiment, added up
    last year      totadm         which of their years saw a first hospital stay, or else the last
    admitted       totadm         1 if there was such a stay
"""

from functools import cache

from data.dataset import Dataset, Row
from pycore.sim import read_data

FEATURES = 12
CREDIT = "The RAND Health Insurance Experiment, through Cameron and Trivedi (2005)"


@cache
def _columns() -> dict[str, Row]:
    header, *lines = read_data("doctor-visits.csv").splitlines()
    rows = [map(float, line.split(",")) for line in lines]
    return dict(zip(header.split(","), zip(*rows, strict=True), strict=True))


@cache
def doctor_visits() -> Dataset:
    """The target is a person's visits over all their `years_observed`, which differ."""
    columns = _columns()
    names = tuple(columns)[:FEATURES]
    X = tuple(zip(*(columns[name] for name in names), strict=True))
    return Dataset("Doctor visits", names, X, columns["visits"], "visits", credit=CREDIT)


def years_observed() -> Row:
    """The exposure of each row of `doctor_visits`: for most people, three years or five."""
    return _columns()["years"]


def first_admissions() -> list[tuple[float, float]]:
    """For each row, (year, 1) for a first hospital stay, or (last year observed, 0) for none."""
    return list(zip(_columns()["last year"], _columns()["admitted"], strict=True))
