"""What the reference checks share. Like them it needs only pycore, so it runs in Pyodide too."""

from contextlib import contextmanager

import pycore


def assert_close(got, expected, tolerance, where="value"):
    """Compare numbers, or lists and dictionaries of them. `expected` names what is compared."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_close(got[key], value, tolerance, f"{where}.{key}")
    elif isinstance(expected, list):
        assert len(got) == len(expected), f"{where}: {got} is not {expected}"
        for index, (one, other) in enumerate(zip(got, expected, strict=True)):
            assert_close(one, other, tolerance, f"{where}[{index}]")
    elif isinstance(expected, str) or (expected == 0 and tolerance.get("zeros") == "exact"):
        assert got == expected, f"{where}: {got} is not exactly {expected}"
    else:
        allowed = tolerance.get("abs", 0) + tolerance.get("rel", 0) * abs(expected)
        assert abs(got - expected) <= allowed, f"{where}: {got} is not {expected}"


def assert_fits(X, y, fits, tolerance, **settings):
    """Each expected fit must come from `fit`, and from between the points of a path."""
    for expected in fits:
        options = settings | {key: expected[key] for key in ("l1_ratio",) if key in expected}
        direct = pycore.fit(X, y, expected["alpha"], **options)
        for fit in (direct, pycore.fit_path(X, y, **options).at(expected["alpha"])):
            got = {key: getattr(fit, "loss" if key == "log_loss" else key) for key in expected}
            assert_close(got, expected, tolerance)
            assert fit.converged


@contextmanager
def refused(words):
    try:
        yield
    except pycore.InputError as error:
        assert words in str(error), error
    else:
        raise AssertionError(f"expected an error saying {words!r}")
