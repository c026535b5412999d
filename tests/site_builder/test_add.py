"""`shrinkage add`, with pip and Pyodide's distribution each pointed at a folder."""

import json
import os
from pathlib import Path

import pytest
from support.books import shrinkage, write_files
from support.distribution import write_lock
from support.wheels import NATIVE, WASM, wheel

from site_builder.add import source
from site_builder.add.adding import add_packages
from site_builder.core.distribution import LOCK_FILE, own_address, own_lock
from site_builder.core.problems import CannotProceed

pytestmark = pytest.mark.slow


def names_in(book):
    return sorted(path.name.removesuffix(".whl") for path in book.root.glob("wheels/*"))


@pytest.fixture
def add(tiny, tmp_path):
    needs = ["soil<2", "numpy", "pane; sys_platform == 'linux'", "water; extra == 'wet'"]
    index = [
        wheel("seed", needs=needs, folder=""),
        *(wheel("soil", version=version, folder="") for version in ("1.5", "2.0")),
        wheel("water", tag=WASM, folder=""),
        wheel("pane", tag=NATIVE, folder=""),
        wheel("house", needs=["soil", "pane"], folder=""),
    ]
    for files in index:
        write_files(tmp_path / "index", files)
    settings = os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path / "index")}
    return lambda *names: shrinkage("add", *names, cwd=tiny.root, env=settings)


def test_add_fetches_what_the_browser_needs(tiny, add):
    done = add("Seed[wet]")
    assert done.returncode == 0, done.stderr
    assert names_in(tiny) == ["seed-1.0-py3-none-any", "soil-1.5-py3-none-any", f"water-1.0-{WASM}"]
    assert "is 1.0" in tiny.body("```python run\nimport seed\nprint('is', seed.VERSION)\n```")
    assert "already" in add("soil", "numpy").stdout


def test_add_changes_nothing_if_one_need_is_native_only(tiny, add):
    done = add("house")
    assert done.returncode == 1
    assert "pane, which house needs, has no pure or WebAssembly wheel" in done.stderr
    assert not (tiny.root / "wheels").exists()


def test_an_address_is_fetched_in_place_of_the_indexs_package(tiny, add, tmp_path):
    [file] = write_files(tmp_path / "own", wheel("soil", version="0.1", folder="")).iterdir()
    assert add("soil").returncode == add(f"soil @ {file.as_uri()}").returncode == 0
    assert names_in(tiny) == ["soil-0.1-py3-none-any"]
    assert "is not the address of a wheel" in add(f"soil @ {tmp_path.as_uri()}").stderr


@pytest.fixture
def distribution(tmp_path):
    """Its `frame` asks for more than the lock file says, and for a version that is not there."""
    folder, needs = tmp_path / "distribution", ["numpy>=9", "zones", "absent"]
    made = [
        wheel("frame", tag=WASM, needs=needs, folder=""),
        wheel(
            "numpy",
            {"numpy.py": "geterrcall = lambda: 1\nVERSION = 246"},
            version="2.4.6",
            tag=WASM,
            folder="",
        ),
        *(wheel(name, folder="") for name in ("dates", "zones", "unrelated")),
    ]
    files = {name.split("-")[0]: write_files(folder, each) / name for each in made for name in each}
    write_lock(folder, files, {"frame": ["numpy", "dates"]})
    return folder


@pytest.mark.parametrize("way", ["folder", "file", "http"])
def test_a_package_comes_with_what_it_needs_and_its_own_numpy(tiny, add, distribution, host, way):
    place = {"folder": distribution, "file": distribution.as_uri(), "http": host(distribution).url}
    done = add("Frame", "--from", place[way])
    assert done.returncode == 0, done.stderr
    names = [name.split("-")[0] for name in names_in(tiny)]
    assert names == ["dates", "frame", "numpy", "pyodide", "zones"]
    assert "already" in add("frame", "--from", place[way]).stdout
    assert ">246" in tiny.body("```python run\nimport frame, numpy\nnumpy.VERSION\n```")
    next(tiny.root.glob("wheels/dates*")).write_bytes(*wheel("dates", version="2").values())
    assert any("its SHA-256 is not the one" in mistake for mistake in tiny.mistakes())


def another_line(folder):
    lock = json.loads((folder / LOCK_FILE).read_text())
    (folder / LOCK_FILE).write_text(json.dumps(lock | {"info": {"abi_version": "2024_0"}}))


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda folder: next(folder.glob("dates*")).write_bytes(b"?"), "its SHA-256 is not"),
        (lambda folder: next(folder.glob("numpy*")).unlink(), "could not be had from"),
        (lambda folder: (folder / LOCK_FILE).write_text("<html>"), "is damaged"),
        (another_line, "for another line of Pyodide"),
    ],
)
def test_a_faulty_distribution_changes_nothing(tiny, distribution, spoil, words):
    spoil(distribution)
    with pytest.raises(CannotProceed, match=words):
        add_packages(tiny.root, ["frame"], str(distribution))
    assert not (tiny.root / "wheels").exists()


def test_by_default_it_asks_pyodides_host_and_trusts_only_our_lock_file(
    tiny, tmp_path, monkeypatch
):
    assert own_address().endswith("/pyodide/v314.0.8/full/")
    name = own_lock()["packages"]["scikit-learn"]["file_name"]
    write_files(tmp_path / "host", {name: b"another file"})
    monkeypatch.setattr(source, "own_address", (tmp_path / "host").as_uri)
    with pytest.raises(CannotProceed, match=f"{name} .* SHA-256"):
        add_packages(tiny.root, ["scikit-learn"])


def test_where_that_host_cannot_be_reached_the_index_may_serve(tiny, tmp_path, monkeypatch):
    monkeypatch.setattr(source, "own_address", (tmp_path / "nowhere").as_uri)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path / "index"))
    write_files(tmp_path / "index", wheel("contourpy", version="0.1", folder=""))
    with pytest.raises(CannotProceed, match="name that folder with --from"):
        add_packages(tiny.root, ["contourpy"])
    write_files(tmp_path / "index", wheel("contourpy", version="9", tag=WASM, folder=""))
    add_packages(tiny.root, ["contourpy"])
    assert names_in(tiny) == [f"contourpy-9-{WASM}"]


def test_an_interruption_leaves_no_part_of_a_wheel(tiny, distribution, monkeypatch):
    write = Path.write_bytes

    def interrupted(file, data):
        write(file, data[: len(data) // 2] if file.name.startswith("numpy") else data)
        if file.name.startswith("numpy"):
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "write_bytes", interrupted)
        add_packages(tiny.root, ["frame"], str(distribution))
    assert names_in(tiny) == []
    assert len(add_packages(tiny.root, ["frame"], str(distribution))) == 4
