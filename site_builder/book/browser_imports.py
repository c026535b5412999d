"""Checks that Python in the browser has what a piece of the book's code imports."""

import ast
import functools
import importlib.util
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from site_builder.book.context import Build
from site_builder.book.needs import named_files
from site_builder.book.running.inputs import Inputs
from site_builder.book.running.modules import PACKAGES
from site_builder.core.archive import module_name
from site_builder.core.distribution import package_for
from site_builder.core.resources import DIST


def check_imports(
    build: Build, inputs: Inputs, path: Path, source: bytes, *, on_cpython: bool = True
) -> bool:
    """Report the imports that the browser lacks, in `source` and the book's modules that it uses.

    Those modules, and the data files that they name, are noted in `inputs` as needed.
    Code that the build runs `on_cpython`, as it does sims, needs its packages there too.
    Returns whether any of them needs the second part of the standard library.
    """
    core, rest = _library()
    own = {module_name(name): name for name in build.code.files if name.endswith(".py")}
    needs_rest = False
    files = [path]
    for file in files:  # grows as the book's own modules are met
        code = source if file == path else file.read_bytes()
        for line, module, names in imports_in(code, _package_of(build.book.name_of(file))):
            top = module.partition(".")[0]
            reached = [*_with_parents(module), *(f"{module}.{name}" for name in names)]
            if top in PACKAGES:
                used = [build.code.files[own[name]] for name in reached if name in own]
                files += [new for new in dict.fromkeys(used) if new not in files and new.exists()]
            elif module in core or module in rest:
                needs_rest |= not rest.isdisjoint(reached)
            elif fault := _fault_of(build, module, on_cpython):
                build.problems.add(file, line, fault)
    modules = {name for name, file in build.code.files.items() if file in files[1:]}
    for name in modules | named_files(source, files[1:], build.code.files):
        inputs.needed.add(name)
        inputs.add(f"file:{name}")
    return needs_rest


def _fault_of(build: Build, module: str, on_cpython: bool) -> str | None:
    """What is wrong with importing a module that is neither the book's own nor standard."""
    top, wheels = module.partition(".")[0], build.code.wheels.values()
    wheel = next((wheel for wheel in wheels if top in wheel.modules), None)
    if wheel and on_cpython and not wheel.is_pure and not importlib.util.find_spec(top):
        return (
            f"the build runs a sim on your own Python, which cannot import {wheel.path.name}; "
            f"run `pip install {wheel.name}=={wheel.version}`, and name it in requirements.txt"
        )
    if wheel or top in ("numpy", "pycore"):
        return None
    fix = "compute this at build time in a data loader (data/NAME.csv.py)"
    if top not in sys.stdlib_module_names:
        fix = f"run `shrinkage add {package_for(top)}`, or {fix}"
    return f"Python in the browser has no module {module!r}; {fix}"


@functools.cache
def _library() -> tuple[frozenset[str], frozenset[str]]:
    modules = json.loads((DIST / "modules.json").read_bytes())
    core = frozenset(modules["core"])
    return core, frozenset(modules["rest"]) - core


def _package_of(name: str | None) -> tuple[str, ...]:
    return Path(name or "").parent.parts


def _with_parents(module: str) -> list[str]:
    parts = module.split(".")
    return [".".join(parts[: count + 1]) for count in range(len(parts))]


@functools.lru_cache(maxsize=256)
def imports_in(source: bytes, package: tuple[str, ...]) -> list[tuple[int, str, list[str]]]:
    """Each import as its line, its module and the names taken from it."""
    try:
        tree = ast.parse(source)
    except SyntaxError:
        return []  # reported when the file is run
    found: list[tuple[int, str, list[str]]] = []
    for node in _nodes_that_run(tree):
        if isinstance(node, ast.Import):
            found += [(node.lineno, alias.name, []) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) - node.level + 1] if node.level else ()
            module = ".".join(filter(None, [*base, node.module]))
            found.append((node.lineno, module, [alias.name for alias in node.names]))
    return found


def _nodes_that_run(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    children: list[ast.AST] = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING"):
        children = list(node.orelse)
    for child in children:
        if not isinstance(child, ast.expr):
            yield from _nodes_that_run(child)
