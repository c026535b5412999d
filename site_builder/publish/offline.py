"""The book away from its host: saved by a service worker, or downloaded as a zip."""

import functools
import json
import posixpath
import re
from concurrent.futures import Future, ThreadPoolExecutor

from site_builder.book.context import Build
from site_builder.book.settings import Book
from site_builder.core.archive import pack
from site_builder.core.cache import digest
from site_builder.core.resources import DIST
from site_builder.core.site import Site
from site_builder.core.text import slug

# Templates put these comments round what makes sense only beside the zip, not inside it.
_HOSTED, _END_HOSTED = b"<!--hosted-->", b"<!--/hosted-->"
_SETTINGS = b'<script type="application/json" id="site"'
_KEPT = "zip"  # in the cache
_EFFORT = 4  # beyond this, pages take longer to pack and gain little


def download_name(book: Book, suffix: str) -> str:
    """The site path of the book as one file."""
    return (slug(book.title) or "book") + suffix


def add_service_worker(build: Build, zipped: bytes) -> None:
    """Adds sw.js, which lists every file so far, and version.json, which says how much that is."""
    site = build.site
    files = {}
    for path in sorted(site.portable()):
        if not _is_twin(site, path):
            files[path] = {"sha256": site.sha256(path), "bytes": site.size(path)}
    left_out = [
        {"name": _as_written(path), "bytes": site.size(path)}
        for path in sorted(filter(site.is_large, site.files))
    ]
    version = {"id": digest(files)[:16], "files": files, "leftOut": left_out}
    worker = (DIST / "service-worker.js").read_text(encoding="utf-8")
    site.add("sw.js", f"const VERSION = {json.dumps(version)};\n{worker}")
    # A saved copy is compressed, and holds what the zip does, so it takes about as much room.
    site.add("version.json", json.dumps({"book": build.book.id, "bytes": len(zipped)}))


def start_zip(build: Build) -> None:
    """In a first build, compress Python beside the other work. It is most of a small book."""
    if not (build.cache.folder / _KEPT).exists():
        _packing(download_name(build.book, ""), _twins_of_python(build))


def _twins_of_python(build: Build) -> tuple[str, ...]:
    staged = json.loads((DIST / "manifest.json").read_bytes())
    if "numpy" in build.code.wheels:
        del staged["numpy.bin.twin"]
    return tuple(path for name, path in staged.items() if name.endswith(".twin"))


@functools.lru_cache(maxsize=1)
def _packing(folder: str, staged: tuple[str, ...]) -> Future[bytes]:
    files = {f"{folder}/{path}": (DIST / "web" / path).read_bytes() for path in staged}
    return ThreadPoolExecutor(1).submit(pack, files, _EFFORT)


def zip_of(build: Build) -> bytes:
    """Every file so far, in one folder."""
    site, folder = build.site, download_name(build.book, "")
    # A twin serves for its file wherever the folder is put. Only notebooks are linked directly.
    paths = {path for path in site.portable() if not site.has_twin(path) or path.endswith(".ipynb")}

    def packed(paths: set[str], onto: bytes | memoryview = b"") -> bytes:
        return pack(
            {f"{folder}/{path}": _as_downloaded(site, path) for path in paths}, _EFFORT, onto
        )

    # These are most of the work, and seldom change.
    lasting = {path for path in paths if path.startswith(("assets/", "runtime/", "sims/data/"))}
    name = f"{_KEPT}/{digest(folder, {path: site.sha256(path) for path in lasting})[:32]}"
    start: bytes | memoryview | None = build.cache.read(name)
    if start is None:
        python = _twins_of_python(build)
        start = packed(lasting - set(python), _packing(folder, python).result())
        build.cache.write(name, start)
    return packed(paths - lasting, start)


def _as_downloaded(site: Site, path: str) -> bytes:
    data = site.read(path)
    if not path.endswith(".html"):
        return data
    # A regular expression here would take a tenth of a long book's rebuild.
    kept, *marked = data.replace(_SETTINGS + b">", _SETTINGS + b" data-zipped>", 1).split(_HOSTED)
    return b"".join([kept, *(part.split(_END_HOSTED, 1)[-1] for part in marked)])


def _as_written(path: str) -> str:
    """The name that the author gave a file, before its digest went in."""
    return re.sub(r"\.[0-9a-f]{10}(?=\.[^.]*$|$)", "", posixpath.basename(path))


def _is_twin(site: Site, path: str) -> bool:
    """Twins are for pages that cannot fetch, which no service worker controls."""
    return path.endswith(".js") and site.has_twin(path.removesuffix(".js"))
