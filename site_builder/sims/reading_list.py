"""What a reader of a sim's source will want next: its modules, and the parts of pycore it calls."""

import ast
import contextlib
import importlib
import inspect
import json
from collections.abc import Iterator, Mapping
from pathlib import Path

from site_builder.book.browser_imports import imports_in
from site_builder.book.context import Build
from site_builder.core.archive import module_name
from site_builder.core.resources import PACKAGE

PYCORE = PACKAGE.with_name("pycore")


def reading_list(build: Build, source: str) -> dict[str, object]:
    """`modules` are the book's files, nearest first. `uses` are names, each with its place."""
    files = {name: path for name, path in build.code.files.items() if name.endswith(".py")}
    modules = _modules_of(source, files)
    texts = [source.encode(), *(files[name].read_bytes() for name in modules)]
    names = dict.fromkeys(name for text in texts for name in _pycore_names_in(text))
    # The statistics first, then what they are made of, and last the drawing kit.
    ranked = sorted(names, key=lambda name: (name.startswith("pycore.sim."), name.count(".")))
    return {
        "modules": modules,
        "uses": [[name, *place] for name in ranked if (place := _place_of(name))],
    }


def add_sources(build: Build) -> None:
    """Each is a JSON file from path to text, loaded when a reader first opens one of its tabs."""
    code = build.code
    own = {name: code.files[name] for name in code.published & code.files.keys()}
    own = {name: file for name, file in own.items() if not name.startswith("sims/")}
    pycore = {path.relative_to(PYCORE.parent).as_posix(): path for path in PYCORE.rglob("*.py")}
    for logical_name, files in {"book-source.json": own, "pycore-source.json": pycore}.items():
        texts = {
            name: files[name].read_text("utf-8-sig", "replace")
            for name in sorted(files)
            if name.endswith(".py") and not name.startswith("pycore/browser/")
        }
        path = build.site.add_loadable(f"sims/data/{logical_name}", json.dumps(texts))
        build.site.names[logical_name] = path


def _modules_of(source: str, files: Mapping[str, Path]) -> list[str]:
    """Of what a package passes on from its modules, only the names that are asked for count."""
    by_module = {module_name(name): name for name in files}
    wanted = [(module, names) for _, module, names in imports_in(source.encode(), ())]
    found: list[str] = []
    for module, names in wanted:  # grows as modules are met
        more = [
            (f"{module}.{name}", list[str]()) for name in names if f"{module}.{name}" in by_module
        ]
        if (file := by_module.get(module)) and (not names or len(more) < len(names)):
            found.append(file)
            for _, inner, taken in imports_in(files[file].read_bytes(), Path(file).parent.parts):
                asked = [name for name in taken if name in names]
                if asked or not (names and _only_passes_on(files[file])):
                    more.append((inner, asked or taken))
        wanted += [each for each in more if each not in wanted]
    return list(dict.fromkeys(found))


def _only_passes_on(file: Path) -> bool:
    return file.name == "__init__.py" and b"\ndef " not in file.read_bytes()


def _pycore_names_in(source: bytes) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and (node.module or "").split(".")[0] == "pycore":
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) == "pycore":
            yield f"pycore.{node.attr}"


def _place_of(name: str) -> tuple[str, int] | None:
    """None for what is no function or class of pycore's, such as a constant."""
    module, _, attribute = name.rpartition(".")
    with contextlib.suppress(ImportError, AttributeError, TypeError, ValueError, OSError):
        thing = inspect.unwrap(getattr(importlib.import_module(module), attribute))
        if inspect.isfunction(thing) or inspect.isclass(thing):
            file = Path(inspect.getfile(thing)).relative_to(PYCORE.parent)
            return file.as_posix(), _line_of(thing.__name__, PYCORE.parent / file)
    return None


def _line_of(name: str, file: Path) -> int:
    starts = (f"def {name}(", f"class {name}(", f"class {name}:")
    lines = file.read_text("utf-8").splitlines()
    return next((at for at, line in enumerate(lines, 1) if line.startswith(starts)), 1)
