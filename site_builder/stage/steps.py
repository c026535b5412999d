"""The steps of the package stage, each redone only when what it reads has changed."""

import hashlib
import inspect
import json
import tempfile
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from filelock import FileLock

from site_builder.core.resources import ASSETS, DIST, IN_WHEEL
from site_builder.core.site import twin_script
from site_builder.core.tree import can_write, write_whole
from site_builder.stage import compress
from site_builder.stage.node import run_tool
from site_builder.stage.notices import make_notices, notice_sources
from site_builder.stage.numpy import make_numpy
from site_builder.stage.pyodide import make_pycore_bytecode, make_runtime

# A build that is under way may still be copying the files of the manifest before this one.
STALE_FILE_GRACE_SECONDS = 600
_HOW_FILES_ARE_PACKED = (Path(compress.__file__), Path(inspect.getfile(twin_script)))


def ensure_assets() -> None:
    """In a checkout, redo whichever steps of the package stage are out of date."""
    # Whoever cannot write to a checkout has not edited it either.
    if not IN_WHEEL and can_write(DIST / "steps"):
        run_stage(ASSETS)


def run_stage(assets: Path, *, installing: bool = False) -> None:
    """Bring assets/dist up to date. Only an install has pyodide-build, to compile pycore with."""
    dist, stage = assets / "dist", assets / "stage"
    (dist / "steps").mkdir(parents=True, exist_ok=True)
    with FileLock(dist / "steps" / "lock"):
        if not _has_packages(assets):
            run_tool("npm", "ci", "--no-audit", "--no-fund", "--include=dev", folder=assets)
        pyodide = [assets / "node_modules/pyodide/package.json", stage / "bytecode.mjs"]
        library = [stage / "core-modules.txt", stage / "modules.mjs"]
        library += sorted((stage / "overrides").rglob("*.py"))
        web = [
            assets / "package-lock.json",
            stage / "bundle.mjs",
            stage / "interpolate-numbers.mjs",
        ]
        parts = _step(assets, "runtime", pyodide + library, make_runtime)
        numpy = [
            stage / "numpy.txt",
            stage / "numpy-modules.txt",
            Path(inspect.getfile(make_numpy)),
        ]
        parts |= _step(assets, "numpy", pyodide + numpy, make_numpy)
        names = _compress(assets, {name: dist / "web" / path for name, path in parts.items()})
        web += [_record(assets, "compress"), *_files(assets / "src", assets / "css")]
        wasm = dist / "web" / names["pyodide.asm.bin"]
        names |= _step(assets, "bundle", web, partial(_bundle, wasm))
        _step(assets, "notices", notice_sources(assets).values(), make_notices)
        if installing:
            pycore = sorted((assets.parent / "pycore").rglob("*.py"))
            _step(assets, "pycore", pyodide + pycore, make_pycore_bytecode)
        bytecode = [dist / "pycore-bytecode.zip", *_HOW_FILES_ARE_PACKED]
        _step(assets, "compress-pycore", bytecode, compress.compress_pycore)
        _write(dist / "manifest.json", json.dumps(names, indent=1, sort_keys=True).encode())
        _prune(dist / "web", {*names.values(), *parts.values()})


def _has_packages(assets: Path) -> bool:
    record = assets / "node_modules/.package-lock.json"
    if not record.exists():
        return False
    installed = json.loads(record.read_bytes())["packages"]
    locked = json.loads((assets / "package-lock.json").read_bytes())["packages"]
    return all(
        installed.get(name, {}).get("version") == package["version"]
        for name, package in locked.items()
        if name and not package.get("optional")
    )


def _compress(assets: Path, parts: dict[str, Path]) -> dict[str, str]:
    """Apart from the steps that make its parts, which only an install can run."""
    sources = [_record(assets, "runtime"), _record(assets, "numpy"), *_HOW_FILES_ARE_PACKED]
    return _step(
        assets, "compress", sources, lambda _, scratch: compress.compress_runtime(parts, scratch)
    )


def _bundle(wasm: Path, assets: Path, scratch: Path) -> None:
    run_tool("node", "stage/bundle.mjs", scratch, str(wasm.stat().st_size), folder=assets)


def _record(assets: Path, step: str) -> Path:
    return assets / "dist/steps" / f"{step}.json"


def _step(
    assets: Path, name: str, sources: Iterable[Path], make: Callable[[Path, Path], None]
) -> dict[str, str]:
    """Run `make` if its sources changed, and return logical name -> site path for what it made."""
    record = _record(assets, name)
    fingerprint = _fingerprint(sources)
    known = json.loads(record.read_bytes()) if record.exists() else {}
    if known.get("sources") != fingerprint:
        with tempfile.TemporaryDirectory() as scratch:
            make(assets, Path(scratch))
            for path in known.get("names", {}).values():
                (assets / "dist/web" / path).touch()
            known = {"sources": fingerprint, "names": _adopt(Path(scratch), assets / "dist")}
        _write(record, json.dumps(known).encode())
    return dict(known["names"])


def _adopt(scratch: Path, dist: Path) -> dict[str, str]:
    """Move a step's files into dist, naming those for the site by their content."""
    names = {}
    for file in _files(scratch):
        relative, data = file.relative_to(scratch), file.read_bytes()
        if relative.parts[0] not in ("assets", "runtime"):
            _write(dist / relative, data)
            continue
        if relative.parent.name != "fonts":  # esbuild has hashed these, since the CSS names them
            digest = hashlib.sha256(data).hexdigest()[:10]
            relative = relative.with_name(f"{file.stem}.{digest}{file.suffix}")
        _write(dist / "web" / relative, data)
        names[file.name] = path = relative.as_posix()
        if relative.parts[0] == "runtime":
            _write(dist / "web" / f"{path}.js", twin_script(path, data))
            names[f"{file.name}.twin"] = f"{path}.js"
    return names


def _prune(web: Path, current: set[str]) -> None:
    cutoff = time.time() - STALE_FILE_GRACE_SECONDS
    for file in _files(web):
        if file.relative_to(web).as_posix() not in current and file.stat().st_mtime < cutoff:
            file.unlink()


def _files(*folders: Path) -> list[Path]:
    return sorted(path for folder in folders for path in folder.rglob("*") if path.is_file())


def _fingerprint(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for file in files:
        digest.update(file.name.encode() + b"\0" + file.read_bytes())
    return digest.hexdigest()


def _write(file: Path, data: bytes) -> None:
    if not file.exists() or file.read_bytes() != data:
        write_whole(file, data)
