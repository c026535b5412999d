"""Python for the browser: Pyodide's WebAssembly, its library in two parts, and our bytecode."""

import importlib.util
import json
import shutil
import sys
import zlib
from pathlib import Path

from site_builder.core.archive import module_name, pack, python_sources, unpack
from site_builder.core.problems import CannotProceed
from site_builder.stage.node import run_tool


def make_runtime(assets: Path, scratch: Path) -> None:
    """The stock library is source, compiled at every start. Ours starts from a little bytecode."""
    pyodide, runtime = assets / "node_modules/pyodide", scratch / "runtime"
    runtime.mkdir()
    shutil.copyfile(pyodide / "pyodide.asm.wasm", runtime / "pyodide.asm.wasm")

    shutil.copyfile(pyodide / "pyodide-lock.json", scratch / "pyodide-lock.json")
    version = json.loads((pyodide / "package.json").read_bytes())["version"]
    (scratch / "pyodide.json").write_text(json.dumps({"version": version}), encoding="utf-8")

    library = unpack(pyodide / "python_stdlib.zip")
    library["pyodide/_installer.py"] = library["pyodide/_package_loader.py"]
    library |= python_sources(assets / "stage/overrides")
    wanted = listed_names(assets / "stage/core-modules.txt")
    core = {name: data for name, data in library.items() if is_among(module_name(name), wanted)}
    rest = {name: data for name, data in library.items() if name not in core}
    (runtime / "library-core.bin").write_bytes(zlib.compress(pack(compiled(core, assets, scratch))))
    (runtime / "library-rest.zip").write_bytes(pack(rest))

    listing = scratch / "modules.json"
    run_tool("node", "stage/modules.mjs", listing, folder=assets)
    modules = {
        "core": sorted({*json.loads(listing.read_bytes()), *map(module_name, core)}),
        "rest": sorted(module_name(name) for name in rest if name.endswith(".py")),
    }
    listing.write_text(json.dumps(modules), encoding="utf-8")


def make_pycore_bytecode(assets: Path, scratch: Path) -> None:
    """With its source, by which a build knows any bytecode that is out of date."""
    sources = python_sources(assets.parent / "pycore", "pycore/")
    (scratch / "pycore-bytecode.zip").write_bytes(
        pack(sources | compiled(sources, assets, scratch))
    )


def compiled(sources: dict[str, bytes], assets: Path, scratch: Path) -> dict[str, bytes]:
    if not importlib.util.find_spec("pyodide_build"):
        raise CannotProceed(
            "Python for the browser must be rebuilt, which only an install can do. "
            f"Run: {sys.executable} -m pip install -e {assets.parent}"
        )
    archive = scratch / "compiling.zip"
    archive.write_bytes(pack(sources))
    packages = [folder for folder in sys.path if any(Path(folder).glob("*.dist-info"))]
    run_tool("node", "stage/bytecode.mjs", archive, *packages, folder=assets)
    bytecode = unpack(archive)
    archive.unlink()
    return bytecode


def listed_names(file: Path) -> set[str]:
    lines = file.read_text(encoding="utf-8").splitlines()
    return {name for line in lines for name in line.partition("#")[0].split()}


def is_among(module: str, names: set[str]) -> bool:
    return module in names or f"{module.partition('.')[0]}.*" in names
