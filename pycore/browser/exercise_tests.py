"""An exercise's tests: which of their statements count, and which names they see."""

import ast
import builtins
from collections.abc import Callable, Collection, Iterator
from typing import Any

from pycore.browser.asserts import Witness, close

FILE = "<tests>"


def builtins_hidden_by(names: Collection[str]) -> list[str]:
    return sorted(name for name in names if hasattr(builtins, name) and not name.startswith("_"))


def run_tests(
    tests: str,
    names: dict[str, Any],
    own_builtins: Collection[str],
    explain: Callable[[BaseException], str],
) -> Iterator[str]:
    """Why each test fails, or nothing if it passes.

    The tests see the program's names, but Python's own `sum` or `max` unless the exercise asks
    for one of the program's own. A step between tests that fails fails only those that need it.
    """
    hidden = set(builtins_hidden_by(names)) - set(own_builtins)
    names = {name: value for name, value in names.items() if name not in hidden} | {"close": close}
    witness = Witness()
    helpers: set[str] = set()
    told: set[str] = set()
    failed_steps: list[str] = []
    unset: dict[str, str] = {}  # each name that a failed step was to set, with why it failed
    for statement in _statements_of(tests):
        if isinstance(statement, ast.ImportFrom):
            helpers |= {
                one.asname or "" for one in statement.names if one.name.startswith("assert")
            } - {""}
        is_test = _asserts(statement, helpers)
        if isinstance(statement, ast.FunctionDef):
            helpers |= {statement.name} if is_test else set()
            is_test = False
        failure = ""
        try:
            witness.run(statement, FILE, names)
        except AssertionError as error:
            failure = witness.explain(error)
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            if isinstance(error, NameError) and error.name in unset:
                failure = unset[error.name]
            else:
                failure = f"{ast.unparse(statement).splitlines()[0]}\n{explain(error)}"
        if is_test:
            told.add(failure)
            yield failure
        elif failure:
            failed_steps.append(failure)
            for name in _names_set_by(statement):
                names.pop(name, None)
                unset[name] = failure
    if not any(told):
        yield from failed_steps[:1]


def _names_set_by(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.alias):
            yield node.asname or node.name


def _statements_of(tests: str) -> Iterator[ast.stmt]:
    """With a call of each `def test_…():` that nothing calls, as pytest would make."""
    module = ast.parse(tests, FILE)
    used = {node.id for node in ast.walk(module) if isinstance(node, ast.Name)}
    yield from module.body
    for statement in module.body:
        match statement:
            case ast.FunctionDef(name=name) if name.startswith("test") and name not in used:
                yield ast.parse(f"{name}()", FILE).body[0]


def _asserts(statement: ast.stmt, helpers: Collection[str]) -> bool:
    """By `assert`, by a function such as `np.testing.assert_allclose`, or by one of the helpers."""
    for node in ast.walk(statement):
        called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
        is_assertion = called.rpartition(".")[2].startswith("assert") or called in helpers
        if is_assertion or isinstance(node, ast.Assert):
            return True
    return False
