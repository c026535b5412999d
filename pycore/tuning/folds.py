"""Share rows out among folds."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from pycore.errors import InputError
from pycore.inputs.labels import as_categories
from pycore.inputs.values import Values, as_list, check_lengths, whole_number
from pycore.problem.sample import Sample
from pycore.rng import Random


def assign_folds(n: int, folds: int = 5, seed: int = 0, classes: Values | None = None) -> list[int]:
    """A fold for each of n rows, dealt like shuffled cards.

    Given each row's class, one class is dealt after the other, so that every fold gets its share.
    """
    n, folds = whole_number(n, "n", least=1), whole_number(folds, "folds", least=2)
    if folds > n:
        raise InputError(f"There are more folds ({folds}) than rows ({n}).")
    order = Random(seed, "folds").shuffled(range(n))
    if classes is not None:
        labels, _ = as_categories(classes, "classes")
        check_lengths("The data", n, "classes", len(labels))
        order.sort(key=labels.__getitem__)
    assigned = [0] * n
    for place, row in enumerate(order):
        assigned[row] = place % folds
    return assigned


def group_folds(groups: Values, folds: int = 5, seed: int = 0) -> list[int]:
    """A fold for each row, such that the rows of a group stay together and the folds are even."""
    labels, distinct = as_categories(groups, "groups")
    if (count := whole_number(folds, "folds", least=2)) > len(distinct):
        raise InputError(f"There are more folds ({count}) than groups ({len(distinct)}).")
    sizes, totals, homes = Counter(labels), [0] * count, {}
    for label in sorted(Random(seed, "folds").shuffled(distinct), key=lambda label: -sizes[label]):
        homes[label] = emptiest = totals.index(min(totals))
        totals[emptiest] += sizes[label]
    return [homes[label] for label in labels]


def time_folds(times: Values, folds: int = 5) -> list[tuple[list[int], list[int]]]:
    """(train, test) pairs, in each of which every training row is earlier than every test row.

    The distinct times are cut into folds + 1 spells. Each but the first is tested in turn.
    """
    moments, distinct = as_categories(times, "times")
    if isinstance(distinct[0], str) and not all(m[:4].isdigit() for m in distinct):
        raise InputError(
            f"times holds text such as {distinct[0]!r:.40}, which does not sort by time. Give "
            "numbers, dates, or text that starts with the year, as 2027-01-31 does."
        )
    if (count := whole_number(folds, "folds", least=2)) >= len(distinct):
        raise InputError(
            f"{count} folds need {count + 1} distinct times, but there are {len(distinct)}."
        )
    spell_of = {moment: k * (count + 1) // len(distinct) for k, moment in enumerate(distinct)}
    spells = list(enumerate(map(spell_of.__getitem__, moments)))
    return [
        ([i for i, s in spells if s < k], [i for i, s in spells if s == k])
        for k in range(1, count + 1)
    ]


class Split(NamedTuple):
    label: Any
    test: list[int]
    train: list[int] | None = None  # None for all the other rows


def read_folds(sample: Sample, folds: Any, seed: int) -> tuple[list[Any], list[Split]]:
    """Each row's fold, and the splits, which leave out the rows of weight zero."""
    if hasattr(folds, "get_n_splits"):
        folds = _split_by(folds, sample)
    if not isinstance(folds, Iterable):
        # Rows of weight zero are not dealt, so the others fall as they would without them.
        rows, strata = sample.counted, sample.strata
        kinds = [strata[i] for i in rows] if strata else None
        dealt = dict(zip(rows, assign_folds(len(rows), folds, seed, kinds), strict=True))
        folds = [dealt.get(row, 0) for row in range(len(sample.y))]
    given = as_list(folds, "folds")
    is_pairs = given and all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in given)
    ids, splits = _from_pairs(sample, given) if is_pairs else _from_ids(sample, given)
    if empty := [split.label for split in splits if not split.test or split.train == []]:
        raise InputError(f"Every row of fold {empty[0]} has a weight of zero. Join it to another.")
    return ids, splits


def _split_by(splitter: Any, sample: Sample) -> list[Any]:
    labels = sample.y if sample.family in ("gaussian", "poisson") else sample.strata
    try:
        return list(splitter.split([[row] for row in range(len(sample.y))], labels))
    except ValueError as error:
        raise InputError(
            f"{type(splitter).__name__} cannot split these rows: {error} If it needs groups, give "
            "folds=list(splitter.split(X, y, groups)), or folds=pycore.group_folds(groups)."
        ) from None


def _from_ids(sample: Sample, folds: Values) -> tuple[list[Any], list[Split]]:
    ids, distinct = as_categories(folds, "folds")
    check_lengths("X", len(sample.y), "folds", len(ids))
    if len(distinct) < 2:
        raise InputError("folds puts every row in one fold, which leaves none to train on.")
    splits = {label: Split(label, []) for label in distinct}
    for row in sample.counted:
        splits[ids[row]].test.append(row)
    return ids, list(splits.values())


def _from_pairs(sample: Sample, pairs: list[Any]) -> tuple[list[Any], list[Split]]:
    n, counted, splits = len(sample.y), set(sample.counted), []
    ids: list[Any] = [None] * n  # the last fold that holds the row out, if any does
    for fold, pair in enumerate(pairs):
        train, test = (_rows(part, n, fold) for part in pair)
        if both := set(train).intersection(test):
            raise InputError(f"Fold {fold} both trains and tests on row {min(both)}.")
        for row in test:
            ids[row] = fold
        splits.append(Split(fold, *([i for i in rows if i in counted] for rows in (test, train))))
    return ids, splits


def _rows(part: Values, n: int, fold: int) -> list[int]:
    rows = as_list(part, f"Each half of fold {fold}")
    if len(rows) == n and all(isinstance(row, bool) for row in rows):
        rows = [i for i, is_in in enumerate(rows) if is_in]
    if not rows or not all(hasattr(row, "__index__") and 0 <= row < n for row in rows):
        raise InputError(
            f"Fold {fold} must be a pair of lists, the rows to train on and those to test on. "
            f"Neither may be empty, and a row is a position from 0 to {n - 1}."
        )
    return list(map(int, rows))
