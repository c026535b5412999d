"""Where an address in the source leads in the book."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from site_builder.core.text import slug
from site_builder.importing.context import Context
from site_builder.importing.source.project import Page, is_page
from site_builder.importing.source.settings import as_list

_OUTWARD = re.compile(r"(?i)(?:https?|ftp|mailto|tel|doi):|//")


@dataclass(frozen=True)
class Destination:
    address: str
    words: str  # for a link that has none
    name: str = ""  # the source's label for what is there, if that is how it was found


def is_outward(address: str) -> bool:
    return bool(_OUTWARD.match(address))


def destination_of(context: Context, address: str, line: int) -> Destination | None:
    """Of a link. One that leads nowhere is noted."""
    if is_outward(address):
        return Destination(address, address)
    if address.startswith("www."):
        return Destination(f"https://{address}", address)
    file, _, fragment = address.removeprefix("project:").partition("#")
    page = _page_at(context, file) if file else context.page
    target = context.target(fragment if page else file)
    if target and (not file or not page or target.page is page):
        inside = address_of(context, target.page, target.label)
        return Destination(inside, target.words, fragment or file)
    if page and (file or fragment):
        return _place_on(context, page, fragment, line)
    if file and not is_page(context.path_of(file)) and (copy := _copy_of(context, file)):
        return Destination(copy, file)
    if elsewhere := _on_another_site(context, address):
        return elsewhere
    context.note(
        line, f"the link to '{address}' leads to no page or file, so only its words are kept"
    )
    return None


def shown_from(context: Context, address: str) -> str | None:
    """For what a page shows, such as an image. Nothing, if it is missing or on another host."""
    if address.startswith(("data:", "attachment:")):
        return address
    return None if is_outward(address) else _copy_of(context, address)


def address_of(context: Context, page: Page, anchor: str = "") -> str:
    if not anchor:
        return _from_here(context, page.file)
    return f"#{anchor}" if page is context.page else f"{_from_here(context, page.file)}#{anchor}"


def _page_at(context: Context, address: str) -> Page | None:
    path, pages = context.path_of(address), context.whole.project.pages
    stem = path.with_suffix("") if is_page(path) or path.suffix.lower() == ".html" else path
    found = [page for page in pages if page.source.with_suffix("") in (stem, stem / "index")]
    is_bare_name = "/" not in address.lstrip("./") and not os.path.exists(path)  # noqa: PTH110
    if not found and is_bare_name:
        found = [page for page in pages if page.source.stem == stem.name]
    return found[0] if found else None


def _place_on(context: Context, page: Page, fragment: str, line: int) -> Destination:
    anchors = context.whole.anchors.get(page, set())
    anchor = next((each for each in (fragment, slug(fragment)) if each in anchors), "")
    if fragment and not anchor:
        context.note(line, f"{page.source.name} has no '#{fragment}', so this links to its top")
    title = context.whole.title_of(page) or page.title or page.name
    return Destination(address_of(context, page, anchor), title)


def _on_another_site(context: Context, address: str) -> Destination | None:
    """Sphinx and MyST give other sites short names, as in python:library/re."""
    site, _, page = address.partition(":")
    known = context.setting("sphinx.config.intersphinx_mapping", "project.references") or {}
    base = next(iter(as_list(known.get(site))), None)
    return Destination(f"{str(base).rstrip('/')}/{page}.html", page) if base and page else None


def _copy_of(context: Context, address: str) -> str | None:
    """The address of a file's copy in the book. An image may be named without its suffix."""
    path = context.path_of(address)
    stem = path.stem if path.suffix == ".*" else path.name
    images = [path.with_name(stem + suffix) for suffix in (".svg", ".png", ".jpg") if stem]
    # Path.is_file raises on a name that is too long.
    if not (file := next(filter(os.path.isfile, [path, *images]), None)):
        return None
    context.whole.copied.add(file)
    return _from_here(context, context.whole.place_of(file))


def _from_here(context: Context, file: str) -> str:
    return quote(Path(os.path.relpath(file, Path(context.page.file).parent)).as_posix())
