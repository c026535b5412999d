"""NumPy for the browser: its own wheel, fetched by hash, less what no page uses, as bytecode."""

import json
from fnmatch import fnmatch
from pathlib import Path

from site_builder.core.archive import module_name, pack, unpack
from site_builder.core.pip import download_for_browser
from site_builder.stage.pyodide import compiled, is_among, listed_names

# Its tests, type stubs, and what only a compiler or a packager needs.
_UNUSED = (
    *("*/tests/*", "*.pyi", "*.pxd", "*.pyx", "*.h", "*.a", "*.ini", "*.pc", "*/RECORD"),
    *("numpy/f2py/*", "numpy/_pyinstaller/*", "numpy/random/_examples/*", "numpy/conftest.py"),
    *("numpy/_core/include/*", "numpy/_core/_[!m]*_tests.*.so", "numpy/_core/_simd.*.so"),
)


def make_numpy(assets: Path, scratch: Path) -> None:
    """The archive also has the standard modules that NumPy imports, so that it needs no other."""
    pinned = ["--require-hashes", "--requirement", str(assets / "stage/numpy.txt")]
    wheel = download_for_browser(pinned, scratch / "download")
    files = {
        name: data
        for name, data in unpack(wheel).items()
        if not any(fnmatch(name, pattern) for pattern in _UNUSED)
    }
    wheel.unlink()
    files["numpy/f2py/__init__.py"] = b""  # `from numpy import *` imports it
    licences = [name for name in files if ".dist-info/licenses/" in name]
    text = b"\n\n".join(b"%s\n\n%s" % (name.encode(), files.pop(name)) for name in sorted(licences))
    (scratch / "numpy-licenses.txt").write_bytes(text)

    wanted = listed_names(assets / "stage/numpy-modules.txt")
    library = unpack(assets / "node_modules/pyodide/python_stdlib.zip")
    files |= {name: data for name, data in library.items() if is_among(module_name(name), wanted)}
    sources = {name: files.pop(name) for name in list(files) if name.endswith(".py")}
    (scratch / "runtime").mkdir()
    (scratch / "runtime/numpy.zip").write_bytes(pack(files | compiled(sources, assets, scratch)))
    (scratch / "numpy.json").write_text(json.dumps({"version": wheel.name.split("-")[1]}))
