"""Makes an overflow of NumPy's integers an error. In the browser they have only 32 bits.

NumPy checks single numbers, but lets arrays wrap round without a word. So the arithmetic of a cell,
and of the book's modules, is rewritten: where a result has such integers, it is worked again in
floats, to see whether it fitted.
"""

import ast
import builtins
import contextlib
import copy
import functools
import operator
import sys
import warnings
from collections.abc import Callable
from importlib.machinery import FileFinder, SourceFileLoader
from types import CodeType, SimpleNamespace
from typing import Any, TypeVar

from pycore.browser import packages
from pycore.browser.stack import with_room

Tree = TypeVar("Tree", bound=ast.AST)

_LIMIT = 2**31
_MESSAGE = (
    "an integer has outgrown NumPy's default, which here has 32 bits and ends at 2,147,483,647; "
    "make the array with dtype=np.int64, or with floats"
)
_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "Add": operator.add,
    "Sub": operator.sub,
    "Mult": operator.mul,
    "Pow": operator.pow,
    "MatMult": operator.matmul,
    "LShift": operator.lshift,
}
_CASTS = frozenset(["array", "asarray", "astype", "int_"])
# NumPy's functions and methods whose results can be larger than what they are given.
_GROWING = _CASTS | {
    *("add", "subtract", "multiply", "power", "square", "reduce", "accumulate", "reduceat"),
    *("sum", "prod", "nansum", "nanprod", "cumsum", "cumprod", "nancumsum", "nancumprod"),
    *("cumulative_sum", "cumulative_prod", "diff", "ptp", "trace", "convolve", "correlate"),
    *("dot", "vdot", "vecdot", "inner", "outer", "cross", "kron", "matmul", "tensordot", "einsum"),
    *("matrix_power", "vander", "polyval", "polymul", "pow", "mul"),
}


def checked(tree: Tree, uses_numpy: bool = False) -> Tree:
    """The code with its arithmetic checked. Without NumPy there is no need, and it runs faster."""
    if not (uses_numpy or packages.is_installed("numpy")):
        return tree
    vars(builtins).update(_HELPERS)
    rewritten: Tree = ast.fix_missing_locations(_Checker().visit(tree))
    return rewritten


def watch_scalars() -> None:
    """In the current context, have NumPy report to us the overflows that it does notice."""
    if packages.is_installed("numpy"):
        import numpy

        if not numpy.geterrcall():
            numpy.seterrcall(SimpleNamespace(write=_on_noticed_overflow))
            numpy.seterr(over="log")


@functools.cache
def watch_book(folder: str) -> None:
    """Check the modules that are imported from there, from now on."""

    class Loader(SourceFileLoader):
        @with_room
        def source_to_code(self, data: bytes, path: str, *_: object) -> CodeType:  # type: ignore[override]
            tree = checked(ast.parse(data, path), b"numpy" in data)
            return compile(tree, path, "exec", dont_inherit=True)

    def finder_for(path: str) -> FileFinder:
        if not f"{path}/".startswith(f"{folder}/"):
            raise ImportError
        return FileFinder(path, (Loader, [".py"]))

    sys.path_hooks.insert(0, finder_for)
    sys.path_importer_cache.pop(folder, None)


class _Checker(ast.NodeTransformer):
    def generic_visit(self, node: ast.AST) -> ast.AST:
        """Annotations and patterns are read as they are written."""
        fields = {name: vars(node).pop(name, None) for name in ("annotation", "returns", "pattern")}
        super().generic_visit(node)
        vars(node).update({name: kept for name, kept in fields.items() if name in node._fields})
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if (name := type(node.op).__name__) not in _OPERATORS:
            return node
        return _call(node, "__operate__", ast.Constant(name), node.left, node.right)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        name, old = type(node.op).__name__, _reading_of(node.target)
        self.generic_visit(node)
        if name in _OPERATORS and old:
            node.value = _call(node.value, "__operand__", ast.Constant(name), old, node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if getattr(node.func, "attr", getattr(node.func, "id", "")) in _GROWING:
            node.func = _call(node.func, "__guarded__", node.func)
        return node


def _call(place: ast.expr, helper: str, *arguments: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(helper, ast.Load()), list(arguments), []), place)


def _reading_of(target: ast.expr) -> ast.expr | None:
    """What reads `x` or `x[i]` a second time, if doing so can have no effect."""
    if any(isinstance(node, ast.Call | ast.NamedExpr) for node in ast.walk(target)):
        return None
    match target:
        case ast.Name(id=name):
            return ast.Name(name, ast.Load())
        case ast.Subscript(value=ast.Name(id=name), slice=key):
            array = _call(target, "__if_array__", ast.Name(name, ast.Load()))
            return ast.Subscript(array, copy.deepcopy(key), ast.Load())
    return None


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
    numpy = sys.modules["numpy"]
    has_fitted = True
    if numpy.geterr()["over"] != "ignore":
        # Whatever cannot be done in floats cannot be checked.
        with contextlib.suppress(Exception), numpy.errstate(all="ignore"):
            exact = in_floats()
            has_fitted = not (exact.max() >= _LIMIT or exact.min() < -_LIMIT)
    if not has_fitted:
        raise OverflowError(_MESSAGE)


def _check_operation(name: str, left: Any, right: Any) -> None:
    if name == "LShift":
        _check(lambda: _as_floats(left) * 2.0**right)
    else:
        _check(lambda: _OPERATORS[name](_as_floats(left), right))


def _operate(name: str, left: Any, right: Any) -> Any:
    result = _OPERATORS[name](left, right)
    if type(result) not in (float, int) and _is_narrow(result):
        _check_operation(name, left, right)
    return result


def _operand(name: str, left: Any, right: Any) -> Any:
    """Checks `left += right` and its like beforehand, since they write over `left`."""
    is_in_place = type(left) not in (float, int) and _is_narrow(left) and left.ndim
    if is_in_place or (type(left) is int and _is_narrow(right)):
        _check_operation(name, left, right)
    return right


def _guarded(function: Any) -> Any:
    """Any other function is called from the cell itself, whose names it may want to read."""
    owner, name = getattr(function, "__self__", None), getattr(function, "__name__", "")
    is_method = _is_array(owner) and hasattr(owner, "astype")
    home = getattr(function, "__module__", None) or type(owner).__module__
    if name not in _GROWING or not (is_method or home.startswith("numpy")):
        return function

    def in_floats(arguments: list[Any], options: dict[str, Any]) -> Any:
        options = {key: value for key, value in options.items() if key not in ("dtype", "out")}
        if name in _CASTS:
            return _as_floats(owner if is_method else arguments[0])
        if is_method:
            return getattr(_as_floats(owner), name)(*arguments, **options)
        first = isinstance(arguments[0], str)  # einsum's is its subscripts
        arguments[first] = _as_floats(arguments[first])
        return function(*arguments, **options)

    def call(*arguments: Any, **options: Any) -> Any:
        result = function(*arguments, **options)
        # One that has written over what it was given cannot be worked again.
        if _is_narrow(result) and not any(
            result is each for each in [*arguments, options.get("out")]
        ):
            _check(lambda: in_floats(list(arguments), options))
        return result

    return call


def _on_noticed_overflow(text: str) -> None:
    """WebAssembly cannot tell when a float overflows, so a scalar that does is an integer."""
    caller = sys._getframe(1)
    is_own = caller.f_globals is globals() or "site-packages" not in caller.f_code.co_filename
    if is_own and "scalar" in text:
        raise OverflowError(_MESSAGE)
    warnings.warn(text.removeprefix("Warning: ").strip(), RuntimeWarning, stacklevel=2)


_HELPERS = {
    "__operate__": _operate,
    "__operand__": _operand,
    "__guarded__": _guarded,
    "__if_array__": lambda value: value if _is_array(value) else _NoArray(),
}
