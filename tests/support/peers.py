"""Other releases of the libraries that the book's exports must work with. Run this to install them.

They live in the virtual environment: scikit-learn from pip, and from conda-forge R, and
the linter of the workflows.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HOME = Path(sys.prefix, "peers")
OLD_SCIKIT_LEARN = "1.6.1"  # what Colab has
GLMNETS = {"4.1": "r-glmnet<5", "5": "r-glmnet>=5"}  # they take different arguments
SCIKIT_LEARNS = [pytest.param(OLD_SCIKIT_LEARN, marks=pytest.mark.peers), "newest"]
INSTALL = "run `make test-peers`"
ACTIONLINT = HOME / "actionlint/bin/actionlint"


def _scikit_learn():
    return HOME / f"scikit-learn-{OLD_SCIKIT_LEARN}"


def _rscript(release):
    return HOME / f"glmnet-{release}/bin/Rscript"


def run_python(release, code, folder, text=""):
    """In a process of its own, with that release of scikit-learn, and `text` as its input."""
    if release == OLD_SCIKIT_LEARN:
        assert _scikit_learn().is_dir(), f"scikit-learn {release} is missing: {INSTALL}"
        code = (
            f"import sys; sys.path.insert(0, {str(_scikit_learn())!r})\n"
            f"import sklearn; assert sklearn.__version__ == {release!r}\n{code}"
        )
    return _run([sys.executable, "-I", "-c", code], folder, text)


def run_r(release, code, folder):
    assert _rscript(release).exists(), f"R with glmnet {release} is missing: {INSTALL}"
    check = f'stopifnot((packageVersion("glmnet") >= "5.0") == {str(release == "5").upper()})'
    return _run([_rscript(release), "--vanilla", "-e", check, "-e", code], folder)


def _run(command, folder, text=""):
    settings = os.environ | {"LC_ALL": "C.UTF-8", "OMP_NUM_THREADS": "1"}
    return subprocess.run(
        command, input=text, cwd=folder, env=settings, capture_output=True, encoding="utf-8"
    )


def install():
    if not _scikit_learn().is_dir():
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target"]
        subprocess.run([*pip, _scikit_learn(), f"scikit-learn=={OLD_SCIKIT_LEARN}"], check=True)
    programs = {_rscript(release): package for release, package in GLMNETS.items()}
    for program, package in (programs | {ACTIONLINT: "actionlint"}).items():
        if not program.exists():
            if not shutil.which("micromamba"):
                sys.exit(f"Installing {package} needs micromamba on the PATH.")
            create = ["micromamba", "create", "--yes", "--quiet", "--channel", "conda-forge"]
            subprocess.run([*create, "--prefix", program.parents[1], package], check=True)


if __name__ == "__main__":
    install()
