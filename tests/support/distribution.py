"""A stand-in for Pyodide's distribution, with its layout.

NumPy and contourpy are their makers' own WebAssembly wheels, and joblib and threadpoolctl are real.
The packages that only the distribution has are a few lines each, under their real names.
"""

import hashlib
import json

import pandas

from site_builder.core.archive import pack, unpack
from site_builder.core.distribution import LOCK_FILE, own_lock
from site_builder.core.pip import download_for_browser
from support.books import write_files
from support.wheels import WASM, wheel

REAL = {"numpy": "2.6.0", "contourpy": "1.4.0", "joblib": "1.5.3", "threadpoolctl": "3.6.0"}
TABLE = pandas.DataFrame({"<img src=x onerror=alert(1)>": [2019.5, 1.25]})._repr_html_()
MADE = {
    "scipy": {"scipy/__init__.py": "import contourpy, os\nLIBRARIES = os.listdir('/usr/lib')"},
    "scikit-learn": {"sklearn/__init__.py": "import joblib, scipy, threadpoolctl"},
    "pandas": {"pandas.py": f"class DataFrame:\n    def _repr_html_(self): return {TABLE!r}"},
}
DEPENDS = {
    "contourpy": ["numpy"],
    "scipy": ["numpy", "contourpy", "libshared"],
    "scikit-learn": ["scipy", "joblib", "threadpoolctl"],
    "pandas": ["numpy"],
}


def write_distribution(folder):
    files = {}
    for name, version in REAL.items():
        fetched = download_for_browser([f"{name}=={version}"], folder / "index" / name)
        files[name] = fetched.rename(folder / fetched.name)
    for name, modules in MADE.items():
        # As the real pandas does, it names others as extras, which must not load with it.
        made = wheel(
            name.replace("-", "_"), modules, tag=WASM, needs=["scipy; extra == 'all'"], folder=""
        )
        files[name] = write_files(folder, made) / next(iter(made))
    [compiled] = (data for at, data in unpack(files["contourpy"]).items() if at.endswith(".so"))
    files["libshared"] = folder / "libshared-1.0.zip"
    files["libshared"].write_bytes(pack({"libshared.so": compiled}))
    write_lock(folder, files, DEPENDS)


def write_lock(folder, files, depends):
    packages = {
        name: {
            "name": name,
            "version": file.stem.split("-")[1],
            "file_name": file.name,
            "sha256": hashlib.sha256(file.read_bytes()).hexdigest(),
            "depends": depends.get(name, []),
            "imports": [],
            "install_dir": "dynlib" if file.suffix == ".zip" else "site",
        }
        for name, file in files.items()
    }
    (folder / LOCK_FILE).write_text(json.dumps({"info": own_lock()["info"], "packages": packages}))
