"""The two moments at which a build is made ready to publish: before its pages, and after."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from site_builder.book.context import Build
from site_builder.chapters.link import Chapter
from site_builder.core.strings import say
from site_builder.pages.templates import Extras, Pages
from site_builder.publish.hosting import add_identity, add_sitemap
from site_builder.publish.offline import add_service_worker, download_name, zip_of
from site_builder.publish.previews import add_previews
from site_builder.publish.search import add_search_text
from site_builder.publish.stored_pdf import stored_pdf

if TYPE_CHECKING:
    from site_builder.sims.figure import BuiltSim


def plan_extras(build: Build, chapters: Sequence[Chapter], *, preview: bool) -> Extras:
    has_pdf = not preview and stored_pdf(build, chapters) is not None
    return Extras(
        **add_identity(build),
        zip=None if preview else download_name(build.book, ".zip"),
        pdf=download_name(build.book, ".pdf") if has_pdf else None,
    )


def finish_site(
    build: Build,
    pages: Pages,
    extras: Extras,
    chapters: Sequence[Chapter],
    sims: Mapping[str, "BuiltSim"],
) -> None:
    """Each step takes in the files added before it, so their order says what belongs where."""
    site = build.site
    add_search_text(build, chapters, sims)
    add_previews(build, chapters, sims)
    site.add("embed.js", site.files[site.names["embed.js"]])
    downloads: dict[str, bytes | Path] = {}
    if extras.zip:
        # Hashing needs no interpreter, so it can use another core meanwhile.
        with ThreadPoolExecutor(1) as beside:
            beside.map(site.sha256, list(site.files))
            downloads[extras.zip] = zipped = zip_of(build)
        add_service_worker(build, zipped)
    if extras.pdf and (pdf := stored_pdf(build, chapters)):
        downloads[extras.pdf] = pdf
    add_sitemap(build)
    pages.add("publish/404.html", "404.html", say("page.not_found"), "")
    site.add(".nojekyll", b"")
    site.files |= downloads
