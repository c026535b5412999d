"""A book's own wheels at build time."""

import sys

import pytest
from support.books import write_files
from support.tiny import LINE_SIM
from support.wheels import NATIVE, WASM, wheel

CELL = "```python run\nimport seed\nprint('is', seed.VERSION)\n```"


def test_a_wheel_is_importable_and_a_new_version_is_seen(tiny):
    write_files(tiny.root, wheel("seed"))
    assert tiny.body(f"{CELL}\n{CELL.replace('run', 'show')}").count("is 1.0") == 2
    next(tiny.root.glob("wheels/*")).unlink()
    assert tiny.body(wheel("seed", version="2.0")).count("is 2.0") == 2
    assert "seed" not in sys.modules


def damaged(change):
    return {path: change(data) for path, data in wheel("seed").items()}


@pytest.mark.parametrize(
    ("files", "words"),
    [
        (wheel("seed", tag=NATIVE), f"is built for {NATIVE}"),
        (wheel("seed", tag="cp312-cp312-pyodide_2024_0_wasm32"), "is built for cp312"),
        (wheel("seed", {"seed.so": b"\x7fELF"}), "holds native code (seed.so)"),
        (damaged(lambda data: data[:-30]), "is damaged"),
        (damaged(lambda data: data[:70] + b"??" + data[72:]), "is damaged"),
        (damaged(lambda _: b""), "is damaged"),
        ({"wheels/seed (1).whl": b""}, "is not named as a wheel is"),
        ({"wheels/seed-1.0.tar.gz": b""}, "is not a wheel"),
        (wheel("seed", {"../seed.py": ""}), "outside its own folder"),
        (wheel("seed", {"lib/seed.py": ""}), "a name of the book's own"),
        (wheel("seed") | wheel("seed", version="2"), "keep one"),
        (wheel("seed", needs=["soil>=2"]) | wheel("soil"), "needs soil>=2, and the book has 1.0"),
        (wheel("seed", needs=["soil; sys_platform == 'emscripten'"]), "shrinkage add"),
        (wheel("seed", needs=["numpy<2"]), "needs numpy<2"),
    ],
)
def test_a_wheel_that_cannot_work_is_refused_by_name(tiny, files, words):
    [mistake] = tiny.mistakes(files)
    assert mistake.startswith("seed")
    assert words in mistake


def test_a_sim_needs_this_machines_build_of_a_webassembly_wheel(tiny):
    files = wheel("seed", {"seed.so": b"\0asm"}, tag=WASM) | {
        "sims/a.py": f"import seed\n{LINE_SIM}"
    }
    assert any("pip install seed==1.0" in mistake for mistake in tiny.mistakes(files))


def test_a_compiled_module_that_cannot_be_loaded_is_named(tiny):
    write_files(tiny.root, wheel("seed", {"seed.so": b"\0asm"}, tag=WASM))
    [mistake] = tiny.mistakes(CELL)
    assert "seed cannot be loaded" in mistake
