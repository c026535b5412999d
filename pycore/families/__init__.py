"""One class for each kind of response. It is loaded when it is first asked for."""

from functools import cache
from importlib import import_module
from typing import Literal, TypeAlias, get_args

from pycore.families.likelihood import Likelihood
from pycore.inputs.values import one_of

# Each has a file of its name here, which holds a class of its name.
Family: TypeAlias = Literal["gaussian", "binomial", "poisson", "multinomial", "cox"]


@cache
def likelihood_of(family: str) -> type[Likelihood]:
    one_of(family, "family", get_args(Family))
    found: type[Likelihood] = getattr(import_module(f"{__name__}.{family}"), family.title())
    return found
