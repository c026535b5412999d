"""Columns that give the target away: the target in another form, or the parts that add up to it."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import itemgetter
from typing import Any

from pycore.analysis.association import known_pairs, means_by, ranks, thinned
from pycore.analysis.outcome import Outcome
from pycore.analysis.wording import some
from pycore.methods.subsets import forward_stepwise
from pycore.stats.metrics import correlation, sd
from pycore.table.model import Column
from pycore.work import Work

CLOSE = 0.98  # a rank correlation, as a share of the most that the ties allow
EXACT = 0.9999
ENDS = 8  # rows from each end of the target, by which most columns are cleared at a glance
MOST_PARTS = 6
MOST_CANDIDATES = 300


@dataclass(frozen=True)
class Giveaway:
    """One that `is_certain` is the target over again. Any other may be an honest feature."""

    names: tuple[str, ...]
    text: str
    is_certain: bool


def giveaways(outcome: Outcome, columns: list[Column]) -> Work[list[Giveaway]]:
    targets = [(outcome.column, outcome.kind == "classes")]
    targets += [(outcome.status, True)] if outcome.status else []
    found = []
    for target, is_classes in targets:
        rows = thinned([row for row, value in enumerate(outcome.values) if value is not None])
        if len(rows) < ENDS:
            return []
        ends = _ends(target, rows, is_classes=is_classes)
        for done, column in enumerate(columns):
            if column.kind != "number" or column.missing or _tells_apart(column, ends):
                found += _as_another_form(column, target, rows, len(columns), is_classes=is_classes)
            yield done / len(columns)
    is_settled = outcome.kind == "classes" or any(each.is_certain for each in found)
    if not is_settled and (formula := _as_a_formula(outcome.column, columns)):
        return [formula, *(each for each in found if each.names[0] not in formula.names)]
    return found


def _ends(target: Column, rows: list[int], *, is_classes: bool) -> tuple[Any, Any]:
    values = target.values
    if is_classes:
        commonest = Counter(values[row] for row in rows).most_common(2)
        parts = [[row for row in rows if values[row] == value] for value, _ in commonest]
    else:
        order = sorted(rows, key=values.__getitem__)
        size = min(ENDS, len(order) // 2)
        parts = [order[:size], order[-size:]]
    low, high = (itemgetter(*thinned(part, ENDS), part[0]) for part in (parts[0], parts[-1]))
    return low, high


def _tells_apart(column: Column, ends: tuple[Any, Any]) -> bool:
    """Whether the rows at one end have the higher values, but for one at each."""
    low, high = (sorted(end(column.values)[:-1]) for end in ends)
    spare = int(min(len(low), len(high)) > 3)
    return bool(low[-1 - spare] <= high[spare] or high[-1 - spare] <= low[spare])


def _as_another_form(
    column: Column, target: Column, rows: list[int], tests: int, *, is_classes: bool
) -> list[Giveaway]:
    name, aim = column.name, target.name
    if column.missing:
        gaps = [float(value is None) for value in column.values]
        if _agreement(*known_pairs(gaps, target.values, rows), tests, False, is_classes) > EXACT:
            return [Giveaway((name,), f"Whether {name} is missing gives {aim} away.", True)]
    x, y = known_pairs(column.values, target.values, rows)
    agreement = _agreement(x, y, tests, column.kind != "number", is_classes)
    if agreement < CLOSE:
        return []
    if agreement > EXACT and _is_a_function(x, y, is_classes=is_classes):
        return [Giveaway((name,), f"{name} gives {aim} away: one follows from the other.", True)]
    if column.kind != "number" and column.distinct > 10:  # These are groups, each with its level.
        return []
    how = f"tells the classes of {aim} apart" if is_classes else f"puts the rows in order of {aim}"
    exactly = "perfectly" if agreement > EXACT else "almost perfectly"
    return [
        Giveaway((name,), f"{name} may give the target away: alone, it {how} {exactly}.", False)
    ]


def _agreement(x: list[Any], y: list[Any], tests: int, is_text: bool, is_classes: bool) -> float:
    """From 0 to 1, how nearly the two rise or fall together. It is 0 if chance could do as well."""
    n, x_counts, y_counts = len(x), Counter(x), Counter(y)
    if len(x_counts) < 2 or len(y_counts) < 2 or (is_text and 3 * len(x_counts) > n):
        return 0.0
    tried = math.log(2 * tests)
    if is_text and is_classes:  # Each category stands for the class that it mostly has.
        usual = {a: b for (a, b), _ in reversed(Counter(zip(x, y, strict=True)).most_common())}
        tried += len(usual) * math.log(len(y_counts))
        x, y = (ranks(part) for part in ([usual[a] for a in x], y))
    elif is_text:
        x, tried = _in_order_of(x, y), tried + math.lgamma(len(x_counts) + 1)
    elif is_classes:
        y, tried = _in_order_of(y, x), tried + math.lgamma(len(y_counts) + 1)
    x, y = ranks(x), ranks(y)
    if len(set(x)) < 2 or len(set(y)) < 2:
        return 0.0
    found = correlation(x, y)
    aligned = sorted(x), sorted(y, reverse=found < 0)
    ceiling = abs(correlation(*aligned))
    # Two columns of a few values are in step as soon as one combination never occurs.
    is_coarse = ceiling < 0.95 and max(len(set(x)), len(set(y))) < 10
    if is_coarse or _log_chance(*aligned) + tried > math.log(1e-4):
        return 0.0
    return abs(found) / ceiling


def _in_order_of(labels: list[Any], values: list[float]) -> list[float]:
    means = means_by(labels, ranks(values))
    return [means[key] for key in labels]


def _log_chance(x: Sequence[float], y: Sequence[float]) -> float:
    """Of shuffled rows pairing up just so, as in Fisher's exact test."""

    def orders(items: Sequence[Any]) -> float:
        return math.fsum(math.lgamma(count + 1) for count in Counter(items).values())

    return orders(x) + orders(y) - orders([*zip(x, y, strict=True)]) - math.lgamma(len(x) + 1)


def _is_a_function(x: list[Any], y: list[Any], *, is_classes: bool) -> bool:
    """Classes that were cut from a number touch. Those with a gap between may be real clusters."""
    if isinstance(x[0], str) or len(set(x)) <= len(set(y)):
        return is_classes or 2 * len(set(x)) > len(set(y))
    if not is_classes:
        return len(set(y)) > 9
    pairs = sorted(zip(x, y, strict=True), key=itemgetter(0))
    gaps = [b[0] - a[0] for a, b in pairwise(pairs) if a[1] != b[1]]
    return len(x) >= 50 and min(gaps) < 0.2 * sd(x)


def _as_a_formula(target: Column, columns: list[Column]) -> Giveaway | None:
    """A few columns that make the target exactly, as a weighted sum or else as a product."""
    numeric = [c for c in columns if c.kind == "number" and 10 * c.missing < len(c.values)]
    if not 1 < len(numeric) <= MOST_CANDIDATES:
        return None
    rows = thinned(range(len(target.values)), 150)
    rows = [row for row in rows if all(c.values[row] is not None for c in (target, *numeric))]
    if len(rows) < 20 or len({target.values[row] for row in rows}) < 5:
        return None
    for scale, word in ((float, "sum"), (math.log, "product")):
        usable = [c for c in (target, *numeric) if word == "sum" or min(c.present) > 0]
        if usable[:1] != [target] or len(usable) < 3:
            continue
        X = [[scale(column.values[row]) for column in usable[1:]] for row in rows]
        models = forward_stepwise(X, [scale(target.values[row]) for row in rows], MOST_PARTS)
        if exact := next((fit for fit in models if fit.loss < 1e-6 * models[0].loss), None):
            size = math.sqrt(2 * models[0].loss)
            parts = [j for j in exact.active if abs(exact.coef_std[j]) > 1e-3 * size]
            named = tuple(usable[1 + j].name for j in parts)
            is_plain = all(abs(abs(exact.coef[j]) - 1) < 0.01 for j in parts)
            text = f"{some(named, 6)} give {target.name} away: it is an exact {word} of them."
            return Giveaway(named, text, is_plain) if len(named) > 1 else None
    return None
