"""X, as columns of numbers: from rows, an array, a sparse matrix, a data frame or a `Table`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, cast

from pycore.errors import InputError
from pycore.inputs.values import Rows, as_list, as_numbers
from pycore.linalg.forms import large_columns, stored
from pycore.linalg.vectors import Columns
from pycore.work import Steps, finish

if TYPE_CHECKING:
    from pycore.inputs.frames import Coding

MOST_DENSE_CELLS = 100_000_000  # 800 MB, of which a fit makes a few copies


def read_features(
    X: Rows, coding: "Coding | None" = None, without: tuple[str, ...] = ()
) -> Steps[tuple[Columns, "Coding | None"]]:
    """Named columns are read by the coding given, or else by one that is made from them."""
    if not hasattr(X, "columns") and _is_keyed(X, coding):
        from pycore.inputs.frames import Records

        X = cast(Rows, Records(X))
    if not hasattr(X, "columns"):
        return (yield from _columns(_dense(X))), None
    from pycore.inputs.frames import Coding

    coding = coding or Coding.of(X, without)
    return coding.columns(X), coding


def as_columns(X: Rows, coding: "Coding | None" = None) -> Columns:
    return finish(read_features(X, coding))[0]


def _is_keyed(X: Rows, coding: "Coding | None") -> bool:
    """Whether it is a mapping or a list of them. A Series counts once the model has names."""
    first: Any = X[0] if isinstance(X, list | tuple) and X else X
    if isinstance(first, Mapping) and not hasattr(first, "shape"):
        return True
    return bool(coding and hasattr(first, "iloc") and any(isinstance(k, str) for k in first.keys()))  # noqa: SIM118


def _dense(X: Rows) -> Rows:
    if not (hasattr(X, "toarray") and hasattr(X, "shape")):
        return X
    if len(X.shape) == 2 and X.shape[0] * X.shape[1] > MOST_DENSE_CELLS:
        raise InputError(
            f"X is a sparse matrix of {X.shape[0]:,} by {X.shape[1]:,}. It would be made dense, "
            f"and the limit for that is {MOST_DENSE_CELLS:,} cells. Keep fewer columns, or use a "
            "solver for sparse data, such as scikit-learn's or glmnet."
        )
    dense: Rows = X.toarray()
    return dense


def _columns(X: Rows) -> Steps[Columns]:
    if (large := large_columns(X)) is not None:
        return large
    rows = as_list(X, "X")
    if rows and hasattr(rows[0], "__float__") and not hasattr(rows[0], "__len__"):
        raise InputError(
            f"X is one flat list of {len(rows)} numbers, but it must be a list of rows. For one "
            "feature, write [[x] for x in X] or X.reshape(-1, 1). For one row, write [X]."
        )
    if not set(map(type, rows)) <= {list, tuple}:
        rows = [as_list(row, f"Row {i} of X") for i, row in enumerate(rows)]
    if not rows:
        raise InputError("X is empty: it has no rows.")
    widths, width = list(map(len, rows)), len(rows[0])
    if widths.count(width) < len(rows):
        i = next(i for i, other in enumerate(widths) if other != width)
        raise InputError(f"X is ragged: row {i} has {widths[i]} values, but row 0 has {width}.")
    if not width:
        raise InputError("X is empty: it has no columns.")
    columns = []
    for j, column in enumerate(zip(*rows, strict=True)):
        columns.append(as_numbers(column, "X", f", column {j}"))
        yield
    return stored(columns)
