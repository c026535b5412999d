"""Puts the package stage's files in the site, with the Python code that the browser runs."""

import json

from site_builder.book.context import Build
from site_builder.book.reader import runtime
from site_builder.core.resources import DIST
from site_builder.core.site import Site
from site_builder.core.strings import for_pycore
from site_builder.pages.scripts import SCRIPTS_THAT_SPEAK, add_script


def add_runtime(build: Build) -> None:
    site, code = build.site, build.code
    for name, path in json.loads((DIST / "manifest.json").read_bytes()).items():
        if name in SCRIPTS_THAT_SPEAK:
            add_script(site, name, DIST / "web" / path)
            continue
        site.add(path, DIST / "web" / path)
        if not name.endswith(".woff2") and not name.endswith(".twin"):
            site.names[name] = path
    site.add("licenses.txt", DIST / "licenses.txt")
    book = runtime.book_archive(
        code.for_the_browser(),
        code.listed,
        code.files,
        _packages(build),
        for_pycore(is_for_readers=True),
    )
    site.names["book.zip"] = site.add_loadable("runtime/book.zip", book)
    _add_pycore(site)


def _packages(build: Build) -> runtime.Catalogue:
    """Adds NumPy and the book's wheels, as files that a page downloads when code imports them."""
    site, wheels = build.site, build.code.wheels
    paths = {"numpy": site.names.pop("numpy.bin")}
    if "numpy" in wheels:
        del site.files[paths["numpy"]], site.files[f"{paths['numpy']}.js"]
    for name, wheel in wheels.items():
        # Some hosts refuse a suffix that they do not know.
        paths[name] = site.add_loadable(f"runtime/wheels/{name}.zip", wheel.data)
    return {
        name: entry | {"path": paths[name], "bytes": site.size(paths[name])}
        for name, entry in runtime.catalogue_of(wheels).items()
    }


def _add_pycore(site: Site) -> None:
    """Twice: with its source, for readers' code to quote, and without, for sims to start from."""
    edited = runtime.edited_pycore()
    for name in ("pycore-full.bin", "pycore.bin"):
        site.names[name] = (
            site.add_loadable("runtime/pycore.zip", edited)
            if edited
            else site.add_loadable(f"runtime/{name}", DIST / name)
        )
