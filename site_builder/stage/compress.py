"""Python's large files as xz, which is a quarter smaller than the gzip that hosts offer.

assets/src/python/worker/unpacking.ts undoes it. Some hosts refuse a suffix that they do not know,
so the files end in .bin.
"""

import io
import lzma
import zlib
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from site_builder.core.archive import pack, unpack

_FOR_READERS_CODE = """
    browser/asserts browser/cells browser/exercise_tests browser/frames browser/outputs
    browser/overflow browser/plots browser/series browser/settings browser/showing
    models/plots tuning/plots sklearn
"""
# Neither WebAssembly nor bytecode is aligned to words, which `pb` would assume.
_FILTER = {"id": lzma.FILTER_LZMA2, "preset": 6, "pb": 0}


def compress_runtime(parts: Mapping[str, Path], scratch: Path) -> None:
    """`parts` are what the steps that compile Python's library and NumPy have made."""
    core = io.BytesIO(zlib.decompress(parts["library-core.bin"].read_bytes()))
    files = {
        "pyodide.asm.bin": parts["pyodide.asm.wasm"].read_bytes(),
        "library-core.bin": _solid(unpack(core)),
        "library-rest.bin": _solid(unpack(parts["library-rest.zip"])),
        "numpy.bin": _solid(unpack(parts["numpy.zip"])),
    }
    (scratch / "runtime").mkdir()
    with ThreadPoolExecutor() as pool:
        for name, data in zip(files, pool.map(_xz, files.values()), strict=True):
            (scratch / "runtime" / name).write_bytes(data)


def compress_pycore(assets: Path, scratch: Path) -> None:
    """Sims start from the bytecode alone, and without what only readers' code can use."""
    files = unpack(assets / "dist/pycore-bytecode.zip")
    (scratch / "pycore-full.bin").write_bytes(_xz(_solid(files)))
    unwanted = (".py", *(f"pycore/{module}.pyc" for module in _FOR_READERS_CODE.split()))
    bytecode = {name: data for name, data in files.items() if not name.endswith(unwanted)}
    (scratch / "pycore.bin").write_bytes(_xz(_solid(bytecode)))


def _solid(files: dict[str, bytes]) -> bytes:
    """A zip to be compressed as a whole, so that its files share what they have in common."""
    return pack(files, level=0)


def _xz(data: bytes) -> bytes:
    return lzma.compress(data, check=lzma.CHECK_CRC32, filters=[_FILTER])
