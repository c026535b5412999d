"""Gives the page's scripts the book's language: their strings, and search's stemmer."""

from pathlib import Path

from site_builder.core.resources import DIST
from site_builder.core.site import Site
from site_builder.core.strings import active, strings_for

SCRIPTS_THAT_SPEAK = ("page.js", "drawers.js", "search.js", "slides.js", "workbook.js")


def add_script(site: Site, name: str, staged: Path) -> None:
    script = staged.read_text("utf-8")
    stemmer = DIST / "stemmers" / f"{active().locale.partition('-')[0]}.js"
    stems = stemmer.read_text("utf-8") if name == "search.js" and stemmer.is_file() else ""
    site.names[name] = site.add_hashed(f"assets/{name}", strings_for(script) + stems + script)
