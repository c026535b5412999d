"""Everything in a book that a reference or a link can point at."""

import posixpath
import re
from collections.abc import Mapping, Sequence
from html import escape
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote, urlsplit

from site_builder.book.contents import chapter_name
from site_builder.book.context import Build
from site_builder.book.files import BadAddress, locate, require_file
from site_builder.chapters.elsewhere import Absent, Elsewhere
from site_builder.chapters.render import Draft
from site_builder.core.problems import suggest
from site_builder.core.site import AUTHORS_FILES, relative_url
from site_builder.core.text import folded
from site_builder.markup.rendered import Label

if TYPE_CHECKING:
    from site_builder.sims.figure import BuiltSim

GALLERY = "sims/index.html"
_OUTWARD_SCHEMES = ("data", "ftp", "geo", "http", "https", "irc", "mailto", "sms", "tel", "urn")
# No browser knows these schemes, so each goes to the site that resolves it.
_RESOLVERS = {
    "arxiv": "https://arxiv.org/abs/",
    "doi": "https://doi.org/",
    "pmid": "https://pubmed.ncbi.nlm.nih.gov/",
}
_SAFE_IN_ADDRESS = "%/:?#[]@!$&'()*+,;="


def sim_page(name: str) -> str:
    return f"sims/{name}.html"


class Targets:
    def __init__(
        self,
        build: Build,
        drafts: Sequence[Draft],
        sims: Mapping[str, "BuiltSim"],
        elsewhere: Elsewhere,
    ):
        self._build = build
        self._elsewhere = elsewhere
        self._sim_files = build.book.sim_files()
        self._by_name = {folded(draft.source.name): draft for draft in drafts[1:]}
        self._sims = sims
        self._files = {draft.source.path for draft in drafts} | elsewhere.files
        self._by_page = {draft.source.page: draft for draft in drafts}
        self._labels: dict[str, tuple[Draft, Label]] = {}
        for draft in drafts:
            source, anchor = draft.source, draft.rendered.title_anchor
            chapter = Label(f"ch:{source.name}", source.number, anchor, 1, implied=True)
            for label in [*draft.rendered.labels, chapter]:
                self._add(draft, label)

    def _add(self, draft: Draft, label: Label) -> None:
        first_draft, first = self._labels.setdefault(label.name, (draft, label))
        if first is not label and not (label.implied and first.implied):
            place = f"{first_draft.source.path.name}:{first.line}"
            message = f"the label '{label.name}' is already used at {place}; rename one"
            self._build.problems.add(draft.source.path, label.line, message)

    def absent(self, name: str) -> Absent | None:
        """What a label names, if that is not in this edition."""
        return None if name in self._labels else self._elsewhere.label(name)

    def reference(self, name: str, draft: Draft, page: str) -> tuple[str, str]:
        """The number and the address of a label. One in the same chapter comes first."""
        own = [(draft, label) for label in draft.rendered.labels if label.name == name]
        if not own and name not in self._labels:
            otherwise = f"add \\label{{{name}}} to a formula, or {{#{name}}} to a heading"
            raise BadAddress(f"unknown label '{name}'; {suggest(name, self._labels, otherwise)}")
        home, label = own[0] if own else self._labels[name]
        if not label.number:
            raise BadAddress(f"'{name}' has no number to show; link to it with [words](#{name})")
        return label.number, _address(page, home.source.page, label.anchor)

    def sim(self, name: str) -> "BuiltSim | None":
        """None for a sim that exists but failed, which has been reported already."""
        if name not in self._sim_files:
            fix = suggest(name, self._sim_files, f"write it as sims/{name or 'NAME'}.py")
            raise BadAddress(f"unknown sim '{name}'; {fix}")
        return self._sims.get(name)

    def link(self, address: str, draft: Draft, page: str) -> str:
        """The attributes of a link from `page`."""
        scheme = re.match(r"([a-zA-Z][\w+.-]*):", address)
        if scheme and scheme[1].lower() == "sim":
            return self._sim_link(*address[4:].partition("?")[::2], page)
        if scheme and (resolver := _RESOLVERS.get(scheme[1].lower())):
            return f'href="{resolver}{quote(unquote(address[scheme.end() :]), safe="/():;")}"'
        if scheme and scheme[1].lower() not in _OUTWARD_SCHEMES:
            fix = "start it with https://, sim: or #, or name a file"
            raise BadAddress(f"the link '{address}' leads nowhere; {fix}")
        if scheme or address.startswith("//"):
            return f'href="{escape(quote(address, safe=_SAFE_IN_ADDRESS))}"'
        if not address:
            raise BadAddress("this link has no address; put one between the brackets")
        if address.startswith("www."):
            raise BadAddress(f"the link '{address}' names no file; start it with https://")
        return self._inward(address, draft, page)

    def _inward(self, address: str, draft: Draft, page: str) -> str:
        parts, book = urlsplit(address), self._build.book
        path = locate(self._build, address, draft.source.path)
        name = book.name_of(path) or ""
        name = {".": "index.html", "sims": GALLERY}.get(name, name)
        name = "index.html" if name == "index.md" else name
        # An edition's links outlast a renumbering of the chapters that it borrows.
        by_name = (".html", ".md") if book.source else (".html",)
        is_chapter = path in self._files or (
            name.startswith("chapters/") and path.suffix in by_name and not path.exists()
        )
        chapter, fragment = (
            folded(chapter_name(path)) if is_chapter else "",
            unquote(parts.fragment),
        )
        home = (self._by_page.get(name) or self._by_name.get(chapter)) if parts.path else draft
        if home:
            # A borrowed chapter cannot know the anchors of one that the edition has replaced.
            is_lenient = (
                book.owner_of(draft.source.path) is not book.owner_of(home.source.path) is book
            )
            anchor = (
                home.rendered.anchors.get(fragment, "")
                if is_lenient
                else _anchor_in(home, fragment)
            )
            return f'href="{_address(page, home.source.page, anchor)}"'
        if self._elsewhere.has_chapter(chapter):
            return left_out_link(self._elsewhere.chapter_address(chapter, fragment))
        if name == GALLERY:
            return f'href="{relative_url(page, GALLERY)}"'
        if posixpath.dirname(name) == "sims" and path.suffix == ".html":
            return self._sim_link(path.stem, parts.query, page)
        if name.startswith("notebooks/") and not path.exists():
            owner = self._by_page.get(f"chapters/{path.stem}.html")
            if not owner and self._elsewhere.has_chapter(path.stem):
                return left_out_link(self._elsewhere.chapter_address(path.stem))
            has_own = owner and owner.source.download and not owner.source.withheld
            if owner and (owner.rendered.notebook or has_own) and path.suffix == ".ipynb":
                return f'href="{relative_url(page, name)}" download'
        path = require_file(self._build, address, draft.source.path, "link")
        copy = AUTHORS_FILES + name
        self._build.copied.add(path)
        self._build.site.add(copy, path)
        fragment = f"#{escape(parts.fragment)}" if parts.fragment else ""
        return f'href="{relative_url(page, copy)}{fragment}"'

    def _sim_link(self, name: str, query: str, page: str) -> str:
        sim = self.sim(name)
        source = self._build.book.owner_of(self._sim_files[name])
        if not sim and source and source is not self._build.book:
            return left_out_link(
                source.url and source.url + sim_page(name) + (query and f"?{query}")
            )
        address = relative_url(page, sim_page(name)) + (f"?{query}" if query else "")
        return f'href="{escape(address)}" data-sim-link="{name}"'


def left_out_link(address: str | None) -> str:
    """The attributes of a link to what is only in the full book, which may have no address."""
    return 'class="left-out"' + (f' href="{escape(address)}"' if address else "")


def _anchor_in(draft: Draft, fragment: str) -> str:
    anchors = draft.rendered.anchors
    if anchor := anchors.get(fragment) or anchors.get(fragment.lower()):
        return anchor
    if fragment in ("", "top"):
        return ""
    fix = suggest(f"#{fragment}", [f"#{name}" for name in anchors], "use a heading's anchor")
    raise BadAddress(f"there is no anchor '#{fragment}' in {draft.source.path.name}; {fix}")


def _address(page: str, target: str, anchor: str) -> str:
    fragment = f"#{quote(anchor, safe=':')}" if anchor else ""
    return fragment if target == page and anchor else relative_url(page, target) + fragment
