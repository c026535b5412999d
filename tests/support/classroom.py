"""A sheet of homework, and the files that Moodle and Canvas make of a class's work on it."""

import csv
import io
import re
import zipfile
from dataclasses import dataclass, field

SHEET = r"""---
due: 2031-02-14 17:00
---
# Homework 3

Show your working where a question asks for it.

```python build
rows = 150
```

!!! exercise ridge "One feature"
    Given: sxx = pick(range(11, 40)); sxy = pick(range(41, 90)); lam = pick(range(2, 9))

    A centred feature has Sxx = \py{sxx} and Sxy = \py{sxy}. The penalty is \py{lam}.

    (a) What is the ridge coefficient $\hat\beta_\lambda$?

        Points: 2
        Answer: sxy / (sxx + lam)
        Wrong: sxy / sxx -> That is least squares. Add $\lambda$ to the bottom.
        Solution: $\py{sxy} / (\py{sxx} + \py{lam}) = \py{answer:.3f}$.

    (b) As $\lambda$ grows, the coefficient

        - [x] shrinks.
        - [ ] grows.
          > The penalty is in the denominator.
        - [ ] stays.

!!! exercise folds "Five folds"
    A table has \py{rows} rows. How many are in each of five folds?

    Answer: rows // 5

!!! exercise soft "Soft thresholding"
    Points: 4

    Write `soft(z, t)`, which moves $z$ towards zero by $t$.

    ```python starter
    def soft(z, t): ...
    ```

    ```python examples
    assert soft(5, 2) == 3
    ```

    ```python tests
    assert soft(7, 3) == 4
    assert soft(1, 3) == 0
    assert soft(3, 3) == 0
    assert soft(-7, 3) == -4
    ```

    ```python solution
    def soft(z, t):
        return max(z - t, 0) + min(z + t, 0)
    ```

!!! exercise why "In your own words"
    Why does the lasso give exact zeros, where ridge does not?

    Rubric:
    - 2: Says that $|\beta|$ has a corner at zero.
    - 1: Says that the slope of $\beta^2$ vanishes there.

    Solution: The penalty's pull does not fade near zero.
"""
BOOK = {
    "book.toml": 'title = "Statistics 2"\nid = "stats"\nwithhold = ["hw"]\n',
    "chapters/hw.md": SHEET,
}
SOFT = "def soft(z, t):\n    return max(z - t, 0) + min(z + t, 0)"
ONE_SIDED = "def soft(z, t):\n    return max(z - t, 0)"  # it passes three of the four tests


@dataclass
class Pupil:
    first: str
    last: str
    number: int
    files: dict = field(default_factory=dict)  # what they uploaded, by name
    is_late: bool = False

    @property
    def id(self):
        return f"s{24000 + self.number}"

    @property
    def email(self):
        return f"{self.id}@example.org"


def as_csv(rows, delimiter=",", encoding="utf-8-sig"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue().encode(encoding)


def rows_of(file):
    with file.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def as_zip(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def moodle_zip(pupils, form="{}_assignsubmission_file/{}"):
    return as_zip(
        {
            form.format(f"{one.first} {one.last}_{7000 + one.number}", name): data
            for one in pupils
            for name, data in one.files.items()
        }
    )


def moodle_worksheet(pupils, maximum="11.00"):
    def row(one):
        status = "Submitted for grading" + " - 3 hours 5 mins late" * one.is_late
        when = "Friday, 14 February 2031, " + ("8:05 PM" if one.is_late else "4:10 PM")
        status, when = (status, when) if one.files else ("No submission", "-")
        name = f"{one.first} {one.last}"
        grading = ["", maximum, "Yes", when, "-", ""]
        return [f"Participant {7000 + one.number}", name, one.email, status, *grading]

    header = ["Identifier", "Full name", "Email address", "Status", "Grade", "Maximum grade"]
    header += ["Grade can be changed", "Last modified (submission)", "Last modified (grade)"]
    return [[*header, "Feedback comments"], *map(row, pupils)]


def canvas_zip(pupils):
    def prefix(one):
        name = re.sub(r"\W", "", one.last + one.first).lower()
        return f"{name}{'_LATE' * one.is_late}_{300 + one.number}"

    return as_zip(
        {
            f"{prefix(one)}_{90000 + 10 * one.number + at}_{name}": data
            for one in pupils
            for at, (name, data) in enumerate(one.files.items())
        }
    )


def canvas_export(pupils):
    header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    return [
        [*header, "Homework 2 (811)", "Homework 3 (812)", "Current Score"],
        ["", "", "", "", "", "", "Manual Posting", ""],
        ["    Points Possible", "", "", "", "", "10.00", "11.00", "(read only)"],
        *(
            [f"{one.last}, {one.first}", 300 + one.number, one.id, one.email, "A", "7.00", "", "70"]
            for one in pupils
        ),
        ["Student, Test", 9999, "", "0a1b2c", "A", "", "", ""],
    ]
