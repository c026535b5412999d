"""How long the tuning will take in a browser, and how many rows would make it quick."""

from math import sqrt

from pycore.analysis import Study
from pycore.sim import count

PATIENCE = 30  # seconds, past which the reader is asked first
SMALLEST_SAMPLE = 300


def seconds(rows: int, columns: int, family: str, classes: int = 0) -> float:
    """With NumPy. The terms are for passing over the rows, for the products of columns, and for
    solving. They were set against the timings in docs/performance.md, to within a factor of 2."""
    rank = min(rows, columns)
    if family == "gaussian":
        return 5e-5 * rank**2 + rows * columns * (6e-7 + 2e-9 * rank) + 6e-5 * columns * sqrt(rank)
    scores = classes if family == "multinomial" else 2 if family == "cox" else 1
    passes = rows * scores * (1.5e-4 + 6e-6 * columns)
    return 0.5 + passes + scores**2 * rank**2 * (2e-4 + 1.5e-7 * rows)


def repays_numpy(study: Study) -> bool:
    """Whether the tuning would be long enough on lists to be worth NumPy's download and start."""
    rows, columns = len(study.training), study.width
    if study.family == "gaussian":
        return rows * columns * (min(rows, columns) + 30) > 400_000 or min(rows, columns) > 16
    return rows * (columns + 10) > 2500


def wait(study: Study, rows: int = 0) -> float:
    return seconds(rows or len(study.training), study.width, study.family, len(study.classes))


def sample_size(study: Study) -> int:
    """A round number of training rows that is quick to fit, or 0 if no sample saves much."""
    least = max(SMALLEST_SAMPLE, 2 * min(study.width, 1000))
    sizes = [s * 10**power for power in (2, 3, 4) for s in (1, 2, 3, 5) if s * 10**power >= least]
    # With many columns even few rows are slow, and a few more cost little.
    budget = max(PATIENCE, 1.2 * wait(study, sizes[0]))
    size = max(size for size in sizes if wait(study, size) <= budget)
    return size if wait(study, size) < 0.7 * wait(study) else 0


def ways_through(study: Study) -> dict[str, str]:
    """The ways through a long fit, with their times. A quick one has none."""
    if wait(study) <= PATIENCE:
        return {}
    ways = {"all": f"All {len(study.training):,} rows ({roughly(wait(study))})"}
    if size := sample_size(study):
        ways["sample"] = f"A random {size:,} ({roughly(wait(study, size))})"
    # With no quicker way to offer, a question is worth asking only before a longer wait.
    return ways if size or wait(study) > 2 * PATIENCE else {}


def roughly(seconds: float) -> str:
    if seconds < 55:
        return f"about {max(5, 5 * round(seconds / 5))} seconds"
    minutes = round(seconds / 60)
    if minutes > 90:
        return f"about {round(minutes / 60)} hours"
    return f"about {count(minutes if minutes < 10 else 5 * round(minutes / 5), 'minute')}"
