"""What a reference shows when it is pointed at: its equation, figure, theorem, work or term."""

import gzip
import json
import re
from collections.abc import Mapping, Sequence
from html import escape, unescape
from typing import TYPE_CHECKING
from urllib.parse import quote

from site_builder.book.context import Build
from site_builder.chapters.link import Chapter
from site_builder.core.elements import end_of_element
from site_builder.core.site import twin_script

if TYPE_CHECKING:
    from site_builder.sims.figure import BuiltSim

# Not named by its content: every page would then change whenever one of them did.
PREVIEWS = "previews.json.gz"

_OPENING = re.compile(
    r"<(div|details|figure|li|tr) "
    r'(?:class="(?:equation|sim|figure|sketch|numbered-table|callout statement)'
    r'[^"]*" |(?=id="(?:ref|term)-))id="([^"]*)"[^>]*>'
)
_FURTHER_ANCHOR = re.compile(r'<span id="([^"]*)"></span>')
_INERT = re.compile(r'</?a\b[^>]*>| (?:id|tabindex)="[^"]*"')
_LINKS = ('class="ref"', 'class="cite"', 'class="term"')


def add_previews(build: Build, chapters: Sequence[Chapter], sims: Mapping[str, "BuiltSim"]) -> None:
    previews = {}
    if any(link in chapter.body for chapter in chapters for link in _LINKS):
        for chapter in chapters:
            for opening in _OPENING.finditer(chapter.body):
                element = chapter.body[
                    opening.start() : end_of_element(chapter.body, opening[1], opening.end())
                ]
                html = _INERT.sub("", _preview(element, opening[1], sims))
                for anchor in [opening[2], *_FURTHER_ANCHOR.findall(element)]:
                    previews[f"{quote(chapter.source.page)}#{unescape(anchor)}"] = html
    data = json.dumps(previews, ensure_ascii=False, separators=(",", ":")).encode()
    packed = gzip.compress(data, 4, mtime=0)
    build.site.add(PREVIEWS, packed)
    build.site.add(f"{PREVIEWS}.js", twin_script(PREVIEWS, packed))


def _preview(element: str, tag: str, sims: Mapping[str, "BuiltSim"]) -> str:
    if sim := re.match(r'<figure[^>]* data-sim="([^"]*)"', element):
        image = f'<img src="../{escape(sims[sim[1]].thumbnail)}" width="320" height="190" alt="">'
        return f"<figure>{image}{element[element.rindex('<figcaption') :]}"
    if tag == "tr":
        term, *rest = re.findall(r"<td[^>]*>(.*?)</td>", element, re.S)
        return f"<p><b>{term}</b><br>{' '.join(rest)}</p>"
    if tag == "li":
        return f"<p>{element[element.index('>') + 1 : -len('</li>')]}</p>"
    return element.replace("<details ", "<details open ", 1)
