"""NumPy and the book's wheels, which the page downloads only when some code lacks one.

Nothing hooks into `import`. An import that fails and is not caught ends its task, the page fetches
the package, and the task runs again. So code that merely tries an import never causes a download.
"""

import json
import site
import sys
import zipimport
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pycore.languages import say

CATALOGUE = "packages.json"
"""In the book's archive: each package's `modules` and `needs`, and how a page loads it."""

_offered: dict[str, dict[str, Any]] = {}
_installed: set[str] = set()


class Lacking(BaseException):
    """Its arguments are modules. Not an Exception, so that a reader's code lets it by."""


def offer(catalogue: bytes) -> None:
    _offered.update(json.loads(catalogue))


def require(modules: Iterable[str]) -> None:
    if downloads_for(modules := list(modules)):
        raise Lacking(*modules)


def downloads_for(modules: Iterable[str]) -> list[dict[str, Any]]:
    """The packages that would have to be installed, each after those that it needs."""
    tops = {module.partition(".")[0] for module in modules}
    met, downloads = set(_installed), []

    def add(name: str) -> None:
        if name not in met:
            met.add(name)
            for need in _offered[name]["needs"]:
                add(need)
            downloads.append(_offered[name] | {"name": name})

    for name, package in _offered.items():
        if not tops.isdisjoint(package["modules"]):
            add(name)
    return downloads


def missing_from(error: BaseException | None) -> list[str]:
    """The modules for want of which the error, or one that led to it, was raised."""
    if isinstance(error, Lacking):
        return list(error.args)
    modules = []
    while error:
        if isinstance(error, ModuleNotFoundError) and error.name:
            modules.append(error.name)
        error = error.__cause__ or error.__context__
    return modules


def advice_on(error: BaseException) -> str:
    """What can be imported instead, if the error is about a module that the page cannot get."""
    if not _offered or not isinstance(error, ModuleNotFoundError):
        return ""
    modules = sorted({name for package in _offered.values() for name in package["modules"]})
    if (error.name or "").partition(".")[0] in (*modules, *sys.modules):
        return ""
    public = ", ".join(name for name in modules if not name.startswith("_"))
    return say("python.can_import", modules=public)


def unpack(archive: str) -> None:
    """Install our own NumPy. Pyodide's installer would need the second part of the library."""
    read = zipimport.zipimporter(archive).get_data
    # The zipfile module is slow to import, and not in the first part of the library.
    entries = zipimport._read_directory(archive)  # type: ignore[attr-defined]
    names = [entry for entry in entries if not entry.endswith("/")]
    home = site.getsitepackages()[0]
    for folder in {name.rpartition("/")[0] for name in names}:
        Path(home, folder).mkdir(parents=True, exist_ok=True)
    for name in names:
        Path(home, name).write_bytes(read(name))
    Path(archive).unlink()


def is_installed(name: str) -> bool:
    return name in _installed


def note_installed(name: str) -> None:
    """Pyodide's installer leaves the modules that a wheel keeps in its .data folder there."""
    folder = Path(site.getsitepackages()[0])
    for file in [file for file in folder.glob("*.data/*/**/*") if file.is_file()]:
        if place := installed_name(file.relative_to(folder).as_posix()):
            (folder / place).parent.mkdir(parents=True, exist_ok=True)
            file.replace(folder / place)
    # importlib.invalidate_caches() would need the second part of the library.
    sys.path_importer_cache.clear()
    _installed.add(name)


def installed_name(entry: str) -> str | None:
    """Where a file of a wheel goes in site-packages. Scripts, headers and folders go nowhere."""
    top, _, rest = entry.partition("/")
    scheme, _, inner = rest.partition("/")
    if entry.endswith("/"):
        return None
    if top.endswith(".data"):
        return inner if scheme in ("purelib", "platlib") else None
    return entry
