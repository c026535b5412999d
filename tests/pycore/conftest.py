import math

import pytest

from pycore.linalg import forms

ON_BOTH_FORMS = ("solvers", "models", "tuning", "stats", "problem", "methods", "families")


def pytest_generate_tests(metafunc):
    path = metafunc.definition.path
    if path.parent.name in ON_BOTH_FORMS or metafunc.function.__name__.endswith(("case", "result")):
        metafunc.parametrize("form", ["lists", "arrays"], indirect=True, scope="module")


@pytest.fixture(scope="module", autouse=True)
def form(request):
    """The numerics' tests run once with every matrix as lists, and once as a NumPy array."""
    with pytest.MonkeyPatch.context() as patch:
        if name := getattr(request, "param", None):
            patch.setattr(forms, "LARGE", {"lists": math.inf, "arrays": 0}[name])
        yield name
