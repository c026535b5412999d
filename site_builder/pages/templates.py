"""Sets the linked text into the templates, as the pages of the site."""

import functools
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from jinja2 import BytecodeCache
from jinja2.bccache import Bucket

from site_builder.book.context import Build
from site_builder.book.due import due_in_words
from site_builder.book.files import add_style_sheets
from site_builder.chapters.link import Chapter, Linker
from site_builder.chapters.targets import GALLERY, sim_page
from site_builder.core.cache import Cache
from site_builder.core.resources import DIST, TEMPLATES
from site_builder.core.site import relative_url, twin_script
from site_builder.core.strings import say
from site_builder.markup.math.typeset import plain_text
from site_builder.pages.jinja import environment

if TYPE_CHECKING:
    from site_builder.sims.figure import BuiltSim

DESCRIPTION_LENGTH = 200


@dataclass(frozen=True)
class Extras:
    """The site paths that every page names. A preview has no downloads."""

    icon: str
    card: str
    zip: str | None
    pdf: str | None


class _CompiledTemplates(BytecodeCache):
    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    def load_bytecode(self, bucket: Bucket) -> None:
        if stored := self._cache.read(f"templates/{bucket.key}"):
            bucket.bytecode_from_string(bytes(stored))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._cache.write(f"templates/{bucket.key}", bucket.bytecode_to_string())


class Pages:
    """Only templates go through Jinja. A chapter's text is a value, since TeX has {{ and {#."""

    def __init__(
        self,
        build: Build,
        chapters: Sequence[Chapter],
        sims: Mapping[str, "BuiltSim"],
        extras: Extras,
    ):
        self._build = build
        self._chapters = chapters
        self._sims = sims
        self._templates = environment(TEMPLATES, _CompiledTemplates(build.cache))
        self._templates.globals.update(
            book=build.book,
            chapters=chapters,
            sims=sims,
            extras=extras,
            names=build.site.names,
            style_sheets=add_style_sheets(build),
            due_in_words=due_in_words,
            contents_menu=functools.cache(self._contents_menu),
        )

    def _contents_menu(self, root: str) -> str:
        """Made once for each depth, or a long book's pages would cost its length squared."""
        return self._templates.get_template("contents-menu.html").render(root=root)

    def add(self, template: str, page: str, title: str, description: str, **values: object) -> None:
        """`title` is the tab's, in plain text."""
        book = self._build.book
        root = relative_url(page)
        site: dict[str, object] = {"root": root, "book": book.id, "files": self._build.site.names}
        if not book.has_own_id:
            site["mayBeRenamed"] = True
        html = self._templates.get_template(template).render(
            page=page,
            root=root,
            url=lambda target: relative_url(page, target),
            title=title if title == book.title else f"{title} · {book.title}",
            description=description or book.description,
            site=site | {"macros": dict(book.macros)},
            **values,
        )
        self._build.site.add(page, html)

    def piece(self, template: str, **values: object) -> str:
        return self._templates.get_template(template).render(values)

    def add_landing(self, landing: Chapter) -> None:
        title = self._build.book.title
        self.add("index.html", "index.html", title, landing.source.description, landing=landing)

    def add_chapters(self) -> None:
        in_order = [None, *self._chapters, None]
        for previous, chapter, following in zip(
            in_order, self._chapters, in_order[2:], strict=False
        ):
            self.add(
                "chapter.html",
                chapter.source.page,
                chapter.plain_title,
                chapter.source.description or _opening_words(chapter.body),
                chapter=chapter,
                previous=previous,
                next=following,
                notebook=self._add_notebook(chapter),
            )

    def add_sims(self, linker: Linker) -> None:
        """Each sim's own page, the gallery and its index, in the order of the book."""
        homes: dict[str, Chapter | None] = {}
        for chapter in self._chapters:
            homes |= {name: chapter for name in chapter.sims if name not in homes}
        homes |= {name: None for name in self._sims if name not in homes}
        cards, index = [], []
        head_start = (DIST / "head-start.js").read_text(encoding="utf-8")
        for name, home in homes.items():
            if sim := self._sims.get(name):
                page = sim_page(name)
                caption = linker.caption(name, page)
                figure = sim.figure(caption, alone=True)
                self.add(
                    "sim.html",
                    page,
                    sim.title,
                    plain_text(caption),
                    sim=sim,
                    figure=figure,
                    head_start=head_start,
                    chapter=home,
                )
                cards.append({"sim": sim, "page": page, "caption": caption, "chapter": home})
                chapter_name = home.source.name if home else None
                index.append(
                    {"name": name, "title": sim.title, "url": page, "chapter": chapter_name}
                )
        self.add("gallery.html", GALLERY, say("page.gallery"), "", cards=cards)
        self._build.site.add("sims/index.json", json.dumps(index, indent=2, ensure_ascii=False))

    def _add_notebook(self, chapter: Chapter) -> str | None:
        # A notebook that is homework has its answers among its cells.
        own = "" if chapter.source.withheld else chapter.source.download
        if not chapter.notebook and not own:
            return None
        from site_builder.pages.ipynb import notebook_file

        path = f"notebooks/{chapter.source.name}.ipynb"
        self._build.site.add(path, own or notebook_file(self._build.book, chapter))
        self._build.site.add(f"{path}.js", twin_script(path, self._build.site.read(path)))
        return path


def _opening_words(body: str) -> str:
    paragraph = re.search(r"^<p>(.*?)(<sup class=\"footnote-ref\">|</p>)", body, re.S | re.M)
    words = plain_text(paragraph[1]) if paragraph else ""
    if len(words) <= DESCRIPTION_LENGTH:
        return words
    # Chinese has no spaces to stop at.
    return words[:DESCRIPTION_LENGTH].rsplit(" ", 1)[0] + "…"
