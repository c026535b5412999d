"""Runs `assert` statements so that a failure can say which values were compared."""

import ast
import copy
import functools
import math
import reprlib
from typing import Any

from pycore.languages import say

_WITNESS = "__witness__"
_BRIEF = reprlib.Repr()
_BRIEF.maxlist = _BRIEF.maxtuple = 12
_BRIEF.maxstring = _BRIEF.maxother = 120


def close(a: Any, b: Any, tolerance: float = 1e-6) -> bool:
    """Whether two numbers, or arrays or nested lists of them, agree to within the tolerance."""
    a, b = (value.tolist() if hasattr(value, "tolist") else value for value in (a, b))
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        return len(a) == len(b) and all(close(x, y, tolerance) for x, y in zip(a, b, strict=True))
    try:
        return math.isclose(a, b, rel_tol=tolerance, abs_tol=tolerance)
    except TypeError:
        return False


def _in_brief(value: Any) -> str:
    """A NumPy scalar reads as a plain number."""
    return _BRIEF.repr(value.item() if getattr(value, "shape", None) == () else value)


class Witness(ast.NodeTransformer):
    """Remembers the latest assertion, and the operands that it evaluated."""

    def __init__(self) -> None:
        self._test = ""
        self._seen: dict[str, object] = {}

    def run(self, statement: ast.stmt, file: str, names: dict[str, Any]) -> None:
        self._test = ""
        module = ast.fix_missing_locations(ast.Module([self.visit(copy.deepcopy(statement))], []))
        names[_WITNESS] = self
        # optimize=0, or `python -O` would pass every assertion.
        exec(compile(module, file, "exec", dont_inherit=True, optimize=0), names)

    def explain(self, error: AssertionError) -> str:
        values = [
            say("python.value", code=code, value=_in_brief(value))
            for code, value in self._seen.items()
        ]
        test = self._test and say("python.does_not_hold", test=self._test)
        if test and values:
            facts = functools.reduce(lambda a, b: say("python.and", first=a, last=b), values)
            test = say("python.does_not_hold_where", test=self._test, values=facts)
        if str(error):
            return f"{error}\n{test}".strip()
        return test or say("python.assertion_failed")

    def begin(self, test: str) -> None:
        self._test, self._seen = test, {}

    def saw(self, source: str, value: object) -> object:
        self._seen[source] = value
        return value

    def visit_Assert(self, node: ast.Assert) -> ast.AST:
        start = self._call("begin", ast.unparse(node.test))
        test = ast.BoolOp(ast.Or(), [start, self._watch_operands(node.test)])
        return ast.copy_location(ast.Assert(test, node.msg), node)

    def _watch_operands(self, test: ast.expr) -> ast.expr:
        if isinstance(test, ast.BoolOp):
            test.values = [self._watch_operands(value) for value in test.values]
        elif isinstance(test, ast.Compare):
            test.left = self._watch(test.left)
            test.comparators = [self._watch(operand) for operand in test.comparators]
        elif isinstance(test, ast.Call) and ast.unparse(test.func).endswith("close"):
            test.args = [self._watch(argument) for argument in test.args]
        return test

    def _watch(self, operand: ast.expr) -> ast.expr:
        is_literal = not any(isinstance(node, ast.Name) for node in ast.walk(operand))
        if is_literal or isinstance(operand, ast.Starred):
            return operand
        return self._call("saw", ast.unparse(operand), operand)

    def _call(self, method: str, source: str, *arguments: ast.expr) -> ast.expr:
        function = ast.Attribute(ast.Name(_WITNESS, ast.Load()), method, ast.Load())
        return ast.Call(function, [ast.Constant(source), *arguments], [])
