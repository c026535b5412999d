"""Pyodide's own distribution of packages, as its lock file describes it."""

import functools
import json
from pathlib import Path
from typing import Any, TypedDict

from site_builder.core.resources import DIST

LOCK_FILE = "pyodide-lock.json"


class Locked(TypedDict):
    name: str
    version: str
    file_name: str
    sha256: str
    depends: list[str]
    imports: list[str]
    install_dir: str


class Lock(TypedDict):
    info: dict[str, Any]
    packages: dict[str, Locked]


@functools.cache
def own_lock() -> Lock:
    """That of the Pyodide which every site carries."""
    return parse_lock((DIST / LOCK_FILE).read_bytes())


def parse_lock(data: bytes) -> Lock:
    """Raises ValueError if it is no lock file."""
    match json.loads(data):
        case {"info": {"abi_version": _} as info, "packages": dict(packages)} if all(
            isinstance(each, dict)
            and each.keys() >= Locked.__required_keys__
            and each["file_name"] == Path(each["file_name"]).name
            for each in packages.values()
        ):
            return Lock(info=dict(info), packages=packages)
    raise ValueError("it does not list packages as Pyodide's does")


def own_address() -> str:
    """Where Pyodide's own loader looks."""
    version = json.loads((DIST / "pyodide.json").read_bytes())["version"]
    return f"https://cdn.jsdelivr.net/pyodide/v{version}/full/"


def package_for(module: str) -> str:
    """The name to install a module by, as far as the distribution knows."""
    packages = own_lock()["packages"]
    found = [name for name, each in packages.items() if module in each["imports"]]
    return module if module in found else min(found, key=len, default=module)
