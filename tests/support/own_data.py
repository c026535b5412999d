"""Tables to bring to the sim `your-data`, a book that holds only that sim, and its script."""

import contextlib
import csv
import io
import runpy
import sys
from unittest.mock import patch

import numpy as np

from support.content import CONTENT

TABLES = CONTENT.parent / "tests/pycore/table/files"
PAGE = "sims/your-data.html"


def book_files():
    files = [CONTENT / "sims/your-data.py", *CONTENT.glob("lib/your_data/*.py")]
    files += [
        CONTENT / f"lib/{name}.py" for name in ("__init__", "estimators", "exports", "panels")
    ]
    chapter = {"chapters/01-first.md": "# First\n\n!!! sim your-data\n"}
    return {str(file.relative_to(CONTENT)): file.read_bytes() for file in files} | chapter


def numeric_table(rows, features, family="gaussian", seed=1):
    """Features correlated at 0.5, of which three count."""
    random = np.random.default_rng(seed)
    X = (random.normal(size=(rows, features)) + random.normal(size=(rows, 1))) / 2**0.5
    signal = X[:, :3] @ [1, -1, 0.5]
    noisy, names = signal + 1.5 * random.normal(size=rows), ["y"]
    if family == "gaussian":
        y = noisy
    elif family == "binomial":
        y = noisy > 0
    elif family == "multinomial":
        y, names = np.argmax(X[:, :3] + random.normal(size=(rows, 3)), axis=1), ["class"]
    elif family == "poisson":
        y = random.poisson(np.exp(signal / 2))
    else:
        life, end = random.exponential(np.exp(-signal)), random.exponential(2, rows)
        y, names = np.c_[life < end, np.minimum(life, end).round(1)], ["status", "time"]
    header = ",".join([*(f"x{j}" for j in range(features)), *names])
    text = io.StringIO()
    np.savetxt(text, np.c_[X, y], "%.4f", ",", header=header, comments="")
    return text.getvalue()


def written(columns, separator=","):
    """A mapping of names to columns, as CSV."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([columns, *zip(*columns.values(), strict=True)])
    return text.getvalue()


def with_categories(text, count):
    """With so many more columns of text in front, each of which makes 42 indicators."""
    header, *lines = text.splitlines()
    words = [a + b for a in "bcdfg" for b in "qrstvwxyz"][:43]
    kinds = np.random.default_rng(2).choice(words, (len(lines), count))
    rows = (",".join([*kind, line]) for kind, line in zip(kinds, lines, strict=True))
    return "\n".join([",".join([*(f"kind{j}" for j in range(count)), header]), *rows])


def run_script(script, folder):
    """Run it beside the tidy table, and give its variables."""
    path = folder / "analysis.py"
    path.write_text(script, encoding="utf-8")
    with contextlib.chdir(folder), patch.object(sys, "argv", [str(path)]):
        return runpy.run_path(str(path))
