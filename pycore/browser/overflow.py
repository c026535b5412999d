"""Makes an overflow of NumPy's integers an error. In the browser they have only 32 bits.

NumPy checks single numbers, but lets arrays wrap round without a word. So the arithmetic of a cell,
and of the book's modules, is rewritten: where a result has such integers, it is worked again in
floats, to see whether it fitted.
"""

import ast
import builtins
import copy
import functools
import sys
from importlib.machinery import FileFinder, SourceFileLoader
from types import CodeType, SimpleNamespace
from typing import TypeVar

from pycore.browser import packages
from pycore.browser.overflow_checks import HELPERS, OPERATORS, PLAIN, WATCHED, on_noticed_overflow
from pycore.browser.stack import with_room

Tree = TypeVar("Tree", bound=ast.AST)


def checked(tree: Tree, uses_numpy: bool = False) -> Tree:
    """The code with its arithmetic checked. Without NumPy there is no need, and it runs faster."""
    if not (uses_numpy or packages.is_installed("numpy")):
        return tree
    vars(builtins).update(HELPERS)
    rewritten: Tree = ast.fix_missing_locations(_Checker().visit(tree))
    return rewritten


def watch_scalars() -> None:
    """In the current context, have NumPy report to us the overflows that it does notice."""
    if packages.is_installed("numpy"):
        import numpy

        if not numpy.geterrcall():
            PLAIN.add(numpy.float64)
            numpy.seterrcall(SimpleNamespace(write=on_noticed_overflow))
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
        if (name := type(node.op).__name__) not in OPERATORS:
            return node
        return _call(node, f"__{name}__", node.left, node.right)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        name, old = type(node.op).__name__, _reading_of(node.target)
        self.generic_visit(node)
        if name in OPERATORS and old:
            node.value = _call(node.value, "__operand__", ast.Constant(name), old, node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        # A bare name may hold any function, as in `statistic(sample)`.
        if not isinstance(node.func, ast.Attribute) or node.func.attr in WATCHED:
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
