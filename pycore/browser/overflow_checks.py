"""What code calls once overflow.py has rewritten it: the arithmetic, and then its check."""

import operator
import re
import sys
import warnings
from collections.abc import Callable
from types import FunctionType
from typing import Any

_LIMIT = 2**31
_FIX = "make the array with dtype=np.int64, or with floats"
_MESSAGE = (
    "an integer has outgrown NumPy's default, which here has 32 bits and ends at 2,147,483,647; "
    + _FIX
)
PLAIN: set[type] = {float, int}  # a quick way out for most numbers
OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "Add": operator.add,
    "Sub": operator.sub,
    "Mult": operator.mul,
    "Pow": operator.pow,
    "MatMult": operator.matmul,
    "LShift": operator.lshift,
}
_CHECKED_FOR_SCALARS = ("Add", "Sub", "Mult")  # by NumPy itself
_CASTS = frozenset(["array", "asarray", "astype", "int32"])
_MAKERS = frozenset(["full", "linspace", "logspace"])
# The functions and methods whose results can be larger than what they are given.
_GROWING = frozenset(
    [
        *("add", "subtract", "multiply", "power", "square", "lcm", "sub", "mul", "pow"),
        *("sum", "prod", "nansum", "nanprod", "cumsum", "cumprod", "nancumsum", "nancumprod"),
        *("cumulative_sum", "cumulative_prod", "reduce", "accumulate", "reduceat", "diff", "ptp"),
        *("dot", "vdot", "vecdot", "inner", "outer", "cross", "kron", "matmul", "tensordot"),
        *("einsum", "multi_dot", "matrix_power", "trace", "convolve", "correlate"),
        *("vander", "polyval", "polymul"),
    ]
)
# These call the function that they are given first.
_APPLYING = frozenset(["map", "starmap", "reduce", "partial", "apply_along_axis"])
WATCHED = _CASTS | _MAKERS | _GROWING | _APPLYING


class _NoArray:
    def __getitem__(self, key: object) -> None:
        return None


def _is_array(value: object) -> bool:
    """Or one of NumPy's scalars. Asking anything else for its `dtype` could run its code."""
    return type(value).__module__.startswith(("numpy", "pandas", "scipy"))


def _is_narrow(value: Any) -> bool:
    return _is_array(value) and getattr(value, "dtype", None) == "int32"


def _as_floats(value: Any) -> Any:
    return value.astype(float) if _is_array(value) else sys.modules["numpy"].asarray(value, float)


def _check(in_floats: Callable[[], Any]) -> None:
    try:
        exact = in_floats()
        has_fitted = not (exact.max() >= _LIMIT or exact.min() < -_LIMIT)
    except Exception:  # what cannot be done in floats cannot be checked
        return
    if not has_fitted and sys.modules["numpy"].geterr()["over"] != "ignore":
        raise OverflowError(_MESSAGE)


def _check_operation(name: str, left: Any, right: Any) -> None:
    if name == "LShift":
        _check(lambda: _as_floats(left) * 2.0**right)
    else:
        _check(lambda: OPERATORS[name](_as_floats(left), right))


def _checking(name: str) -> Callable[[Any, Any], Any]:
    operate, needs_scalars = OPERATORS[name], name not in _CHECKED_FOR_SCALARS

    def checked_operation(left: Any, right: Any) -> Any:
        result = operate(left, right)
        if type(result) not in PLAIN and _is_narrow(result) and (needs_scalars or result.ndim):
            _check_operation(name, left, right)
        return result

    return checked_operation


def _operand(name: str, left: Any, right: Any) -> Any:
    """Checks `left += right` and its like beforehand, since they write over `left`."""
    if type(left) in PLAIN:
        is_at_risk = type(right) not in PLAIN and type(left) is int and _is_narrow(right)
        array = right
    else:
        is_at_risk, array = _is_narrow(left), left
    if is_at_risk and (array.ndim or (name == "Pow" and not isinstance(right, float))):
        _check_operation(name, left, right)
    return right


def _guarded(function: Any) -> Any:
    """Any other function is called from the cell itself, whose names it may want to read."""
    if type(function) is FunctionType and function.__name__ not in WATCHED:
        return function
    name = getattr(function, "__name__", "")
    if not isinstance(name, str) or name not in WATCHED:
        return function
    owner = getattr(function, "__self__", None)
    is_method = _is_array(owner) and hasattr(owner, "astype")
    home = getattr(function, "__module__", None) or type(owner).__module__
    if name in _APPLYING and not _is_array(owner) and home != "__main__":
        return lambda *given, **options: function(*map(_guarded, given[:1]), *given[1:], **options)
    if not (is_method or home.startswith(("numpy", "_operator")) or function is pow):
        return function

    def in_floats(arguments: list[Any], options: dict[str, Any]) -> Any:
        options = {key: value for key, value in options.items() if key not in ("dtype", "out")}
        if name in _CASTS:
            return _as_floats(owner if is_method else arguments[0])
        if is_method:
            return getattr(_as_floats(owner), name)(*arguments, **options)
        if name == "lcm":  # it takes no floats
            return function(*arguments, dtype="int64")
        if name == "multi_dot":
            return function([_as_floats(each) for each in arguments[0]])
        if name not in _MAKERS:
            first = isinstance(arguments[0], str)  # einsum's is its subscripts
            arguments[first] = _as_floats(arguments[first])
        return function(*arguments, **options)

    def call(*arguments: Any, **options: Any) -> Any:
        result = function(*arguments, **options)
        # One that has written over what it was given cannot be worked again.
        if _is_narrow(result) and all(
            result is not each for each in [*arguments, *options.values()]
        ):
            _check(lambda: in_floats(list(arguments), options))
        return result

    return call


def advice_on(error: BaseException) -> str:
    """For the overflows that NumPy itself refuses."""
    is_refused = isinstance(error, OverflowError) and re.search("C long|for int32", str(error))
    return f"NumPy's integers have 32 bits here; {_FIX}." if is_refused else ""


def on_noticed_overflow(text: str) -> None:
    """WebAssembly cannot tell when a float overflows, so a scalar that does is an integer."""
    caller = sys._getframe(1)
    is_own = caller.f_globals is globals() or "site-packages" not in caller.f_code.co_filename
    if is_own and "scalar" in text:
        raise OverflowError(_MESSAGE)
    warnings.warn(text.removeprefix("Warning: ").strip(), RuntimeWarning, stacklevel=2)


HELPERS = {
    **{f"__{name}__": _checking(name) for name in OPERATORS},
    "__operand__": _operand,
    "__guarded__": _guarded,
    "__if_array__": lambda value: value if _is_array(value) else _NoArray(),
}
