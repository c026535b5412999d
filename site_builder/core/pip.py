"""Asking pip for a wheel that Python in the browser can run."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from site_builder.core.problems import CannotProceed

# Those of the Pyodide in assets/package.json. Its platform has gone by two names.
PYTHON_VERSION = (3, 14, 2)
PLATFORMS = ("pyemscripten_2026_0_wasm32", "pyodide_2026_0_wasm32")


def download_for_browser(wanted: Sequence[str], folder: Path) -> Path:
    """One wheel, without what it needs, into a new folder. pip's own settings say from where."""
    target = [
        *("--implementation=cp", f"--python-version={'.'.join(map(str, PYTHON_VERSION))}"),
        *(f"--platform={platform}" for platform in PLATFORMS),
    ]
    arguments = [*target, "--dest", str(folder), *wanted]
    options = ["--quiet", "--disable-pip-version-check", "--no-deps", "--only-binary=:all:"]
    # Constraints pin the packages that the builder runs on, which these are not.
    settings = {name: value for name, value in os.environ.items() if name != "PIP_CONSTRAINT"}
    command = [sys.executable, "-m", "pip", "download", *options, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", env=settings)
    if done.returncode:
        raise CannotProceed(f"pip could not download {wanted[-1]}:\n{done.stderr.strip()}")
    return next(folder.glob("*.whl"))
