"""The reference cases and the published results, on CPython and inside real Pyodide."""

import os
import subprocess
from pathlib import Path

import pytest
from reference_cases import CASES, check_case
from reference_families import check_family, family_cases
from reference_methods import check_method, method_cases
from reference_published import check_published, published_cases

import pycore

HERE = Path(__file__).parent
FOLDER = os.environ.get("SHRINKAGE_REFERENCE_DIR")
PUBLISHED = published_cases(FOLDER) if FOLDER else {"published": None}
METHODS = method_cases(FOLDER) if FOLDER else {"methods": None}
FAMILIES = family_cases(FOLDER) if FOLDER else {"families": None}
needs_data = pytest.mark.skipif(
    not FOLDER, reason="other people's data is not in the repository: set SHRINKAGE_REFERENCE_DIR"
)


@pytest.mark.parametrize("name", CASES)
def test_case(name):
    check_case(name)


@needs_data
@pytest.mark.parametrize("name", PUBLISHED)
def test_published_result(name):
    check_published(FOLDER, PUBLISHED[name])


@needs_data
@pytest.mark.parametrize("name", METHODS)
def test_other_estimators_result(name):
    check_method(FOLDER, METHODS[name])


@needs_data
@pytest.mark.parametrize("name", FAMILIES)
def test_other_families_result(name):
    check_family(FOLDER, FAMILIES[name])


def printed_in_pyodide(code, *mounts):
    start = "assert sys.platform == 'emscripten'; sys.path[:0] = ['/code', '/checks']\n"
    mounts = [f"/code/pycore={Path(pycore.__file__).parent}", f"/checks={HERE}", *mounts]
    command = ["node", HERE / "run_in_pyodide.mjs", start + code, *mounts]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@pytest.mark.slow
def test_cases_and_random_numbers_in_pyodide():
    *passed, normal, card = printed_in_pyodide(
        "from reference_cases import *\n"
        "for name in CASES: check_case(name); print(name)\n"
        "print(pycore.Random(7).normal(), pycore.Random(7).shuffled(range(1000))[0])"
    )
    assert passed == list(CASES)
    assert float(normal) == pytest.approx(pycore.Random(7).normal(), rel=1e-12)
    assert int(card) == pycore.Random(7).shuffled(range(1000))[0]


@needs_data
@pytest.mark.slow
def test_published_results_in_pyodide():
    passed = printed_in_pyodide(
        "from reference_published import *\n"
        "for name, case in published_cases('/data').items():\n"
        "    check_published('/data', case); print(name)\n"
        "from reference_methods import *\n"
        "for name, case in method_cases('/data').items():\n"
        "    check_method('/data', case); print(name)\n"
        "from reference_families import *\n"
        "for name, case in family_cases('/data').items():\n"
        "    check_family('/data', case); print(name)",
        f"/data={Path(FOLDER).resolve()}",
    )
    assert passed == [*PUBLISHED, *METHODS, *FAMILIES]
