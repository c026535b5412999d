"""Makes an overflow of NumPy's integers an error. In the browser they have only 32 bits.

NumPy checks single numbers, but lets arrays wrap round without a word. So
assets/src/python/overflow/ puts a check in front of its compiled loops, whoever calls them.
"""

import functools
import importlib
import re
import sys
import traceback
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from pycore.browser import packages

_FIX = "make the array with dtype=np.int64, or with floats"
_MESSAGE = (
    "an integer has outgrown its type. NumPy's default has 32 bits here, and ends at "
    f"2,147,483,647; {_FIX}"
)
_NARROW_TYPES = "il"  # C's int and long


def watch() -> None:
    """From now on, in the current context. `np.errstate(over="ignore")` suspends it."""
    if not packages.is_installed("numpy"):
        return
    numpy = _watched_numpy()
    if not numpy.geterrcall():
        # WebAssembly cannot tell when a float overflows, so what NumPy notices is an integer.
        numpy.seterrcall(SimpleNamespace(write=_on_overflow))
        numpy.seterr(over="log")


def advice_on(error: BaseException) -> str:
    """For the overflows that NumPy itself refuses."""
    is_refused = isinstance(error, OverflowError) and re.search("C long|for int32", str(error))
    return f"NumPy's integers have 32 bits here; {_FIX}." if is_refused else ""


@functools.cache
def _watched_numpy() -> Any:
    numpy, checks = map(importlib.import_module, ("numpy", "_loop_checks"))
    core = numpy._core
    compiled = core._multiarray_umath
    for letter in _NARROW_TYPES:
        narrow = numpy.dtype(letter)
        for name in checks.ufuncs:
            ufunc = getattr(numpy, name)
            loop = ufunc.types.index(f"{letter * ufunc.nin}->{letter}")
            _, call = ufunc._resolve_dtypes_and_context((narrow,) * ufunc.nargs)
            checks.watch_ufunc(name, id(ufunc), loop, id(call), id(_on_overflow))
        for wide in checks.casts:
            cast = compiled._get_castingimpl(type(numpy.dtype(wide)), type(narrow))
            checks.watch_cast(wide, id(cast), id(_on_lossy_cast))
        checks.watch_dot(id(compiled._ARRAY_API), id(narrow), id(_on_overflow))
        checks.watch_scalar(id(narrow.type), id(numpy.generic))
    core.einsumfunc.c_einsum = _checked_einsum(core.einsumfunc.c_einsum)
    core._ufunc_config._make_extobj = _all_but_overflow(core._ufunc_config._make_extobj)
    return numpy


def _on_overflow(*_: object) -> None:
    if sys.modules["numpy"].geterr()["over"] != "ignore":
        raise OverflowError(_MESSAGE)


def _on_lossy_cast() -> None:
    """Other packages, and masked arrays, try a cast to see whether it fits. That is no overflow."""
    modules, function = [], ""
    for frame, _ in traceback.walk_stack(sys._getframe(1)):
        if "site-packages" not in (frame.f_globals.get("__file__") or ""):
            break
        modules.append(frame.f_globals["__name__"])
        function = frame.f_code.co_name
    is_numpy = all(module.startswith("numpy.") for module in modules)
    if (is_numpy or function == "astype") and "numpy.ma.core" not in modules:
        _on_overflow()


def _checked_einsum(einsum: Callable[..., Any]) -> Callable[..., Any]:
    """It has loops of its own, which are out of reach, so it is worked again in floats."""

    def checked(*operands: Any, **options: Any) -> Any:
        result = einsum(*operands, **options)
        if getattr(result, "dtype", None) == "int32" and result.size:
            exact = einsum(*operands, dtype=float, casting="unsafe")
            if exact.max() >= 2**31 or exact.min() < -(2**31):
                _on_overflow()
        return result

    return checked


def _all_but_overflow(make_settings: Callable[..., Any]) -> Callable[..., Any]:
    """`errstate(all="ignore")` is meant for floats, and pandas does all its arithmetic under it."""

    def make(**modes: Any) -> Any:
        if modes.get("all") and not modes.get("over"):
            modes["over"] = sys.modules["numpy"].geterr()["over"]
        return make_settings(**modes)

    return make
