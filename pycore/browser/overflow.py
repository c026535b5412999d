"""Makes an overflow of NumPy's integers an error. In the browser they have only 32 bits.

NumPy checks single numbers, but lets arrays wrap round without a word. So
assets/src/python/overflow/ puts a check in front of its compiled loops, whoever calls them.
"""

import functools
import importlib
import opcode
import re
import sys
import traceback
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from pycore.browser import packages
from pycore.languages import say

_NARROW_TYPES = "il"  # C's int and long
_TIME_TYPES = "Mm"
_REFUSAL = re.compile("C long|(for|to) int32|lam value too large")


def watch() -> None:
    """From now on, in the current context. `np.errstate(over="ignore")` suspends it."""
    if not packages.is_installed("numpy"):
        return
    numpy = importlib.import_module("numpy")
    if not numpy.geterrcall():
        _watch_loops(numpy)
        # WebAssembly cannot tell when a float overflows, so what NumPy notices is an integer.
        numpy.seterrcall(SimpleNamespace(write=_on_overflow))
        numpy.seterr(over="log")


def unwrapped(error: BaseException) -> BaseException:
    """NumPy does not expect a cast of dates to fail, so Python wraps that in a SystemError."""
    if isinstance(error, SystemError) and isinstance(error.__cause__, OverflowError):
        return error.__cause__.with_traceback(error.__traceback__)
    return error


def advice_on(error: BaseException) -> str:
    """For the large numbers that NumPy or Python itself refuses."""
    if not isinstance(error, OverflowError | ValueError):
        return ""
    if "C ssize_t" in str(error):
        return say("python.index_overflow")
    return say("python.integer_refused") if _REFUSAL.search(str(error)) else ""


@functools.cache
def _watch_loops(numpy: Any) -> None:
    checks = importlib.import_module("_loop_checks")
    core = numpy._core
    compiled = core._multiarray_umath
    api = id(compiled._ARRAY_API)

    def watch_ufunc(name: str, letter: str, report: Callable[[], None]) -> None:
        ufunc = getattr(numpy, name)
        loop = ufunc.types.index(f"{letter * ufunc.nin}->{letter}")
        _, call = ufunc._resolve_dtypes_and_context((numpy.dtype(letter),) * ufunc.nargs)
        checks.watch_ufunc(name, letter.islower(), id(ufunc), loop, id(call), id(report))

    for letter in _NARROW_TYPES:
        narrow = numpy.dtype(letter)
        for name in checks.ufuncs:
            watch_ufunc(name, letter, _on_overflow)
        for name in checks.unsigned_ufuncs:
            watch_ufunc(name, letter.upper(), _on_unsigned_overflow)
        for wide in map(numpy.dtype, (*checks.casts, *_TIME_TYPES)):
            cast = compiled._get_castingimpl(type(wide), type(narrow))
            if wide.char in _TIME_TYPES:
                checks.watch_time_cast(api, id(wide), narrow.num, id(cast), id(_on_lossy_cast))
            else:
                checks.watch_cast(wide.char, id(cast), id(_on_lossy_cast))
        checks.watch_dot(api, id(narrow), id(_on_overflow))
        checks.watch_scalar(id(narrow.type), id(numpy.generic))
    numpy.fromstring, numpy.fromfile = map(_checked_reader, (numpy.fromstring, numpy.fromfile))
    core.einsumfunc.c_einsum = _checked_einsum(core.einsumfunc.c_einsum)
    core._ufunc_config._make_extobj = _all_but_overflow(core._ufunc_config._make_extobj)


def _on_overflow(*_: object) -> None:
    if sys.modules["numpy"].geterr()["over"] != "ignore":
        raise OverflowError(say("python.integer_overflow"))


def _on_unsigned_overflow() -> None:
    """An operator wraps round as it does on any computer. A sum would have had 64 bits there."""
    caller = sys._getframe(1)
    if caller.f_code.co_code[caller.f_lasti] != opcode.opmap["BINARY_OP"]:
        _on_overflow()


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


def _checked_reader(read: Callable[..., Any]) -> Callable[..., Any]:
    """In text, a number that is too large is read as the largest that there is."""

    @functools.wraps(read)
    def checked(*arguments: Any, **options: Any) -> Any:
        result = read(*arguments, **options)
        is_narrow = options.get("sep") and result.dtype == "int32"
        if is_narrow and (2**31 - 1 in result or -(2**31) in result):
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
