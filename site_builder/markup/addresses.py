"""Turns each address in some HTML into a slot, to be checked and rewritten at link time."""

import re
from collections.abc import Callable
from html import unescape

from site_builder.book.files import CSS_ADDRESS
from site_builder.book.sources import NOTEBOOK
from site_builder.markup.document import Document
from site_builder.markup.syntax.lines import line_finder

TAG = re.compile(r"""<([a-zA-Z][\w-]*)((?:"[^"]*"|'[^']*'|[^'"<>])*)>""")
_ATTRIBUTE = re.compile(r"""([\w:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))""")
_IMAGE = re.compile(
    r"""(?P<link><a\s[^>]*>\s*)?(?P<image><img\s(?:"[^"]*"|'[^']*'|[^'"<>])*>)""", re.I
)
_BADGE = re.compile(r"badge|shields\.io|/buttons?/|open-in-|launch-in-", re.I)
_SEARCH_REACH = 20_000
_FETCHED = {"src", "poster", "data", "href", "xlink:href", "background"}


def mark_addresses(doc: Document, html: str, source: str, first_line: int) -> str:
    """`source` is what the author typed, and is searched for each address to find its line."""
    searched, line_at = 0, line_finder(source, first_line)

    def slot(kind: str, address: str) -> str:
        nonlocal searched
        address = unescape(address).strip()
        if address in doc.link_lines:
            return doc.slot(kind, doc.link_lines[address], address)
        # Addresses come in the order in which they were typed, so the search need not go far.
        searched = max(source.find(address, searched, searched + _SEARCH_REACH), searched - 1) + 1
        return doc.slot(kind, line_at(searched - 1), address)

    def in_tag(tag: re.Match[str]) -> str:
        attributes = _ATTRIBUTE.sub(lambda found: _attribute(doc, tag[1], found, slot), tag[2])
        return f"<{tag[1]}{attributes}>"

    if "//" in html:
        html = _without_remote_images(html, is_notebook=doc.path.suffix.lower() == NOTEBOOK)
    html = re.sub(r"(?is)<style\b.*?</style>", lambda style: _in_css(style[0], slot), html)
    return re.sub(
        rf"(?is)(?<=>)[^<>]*(?=</script>)|{TAG.pattern}",
        lambda found: in_tag(found) if found[1] else found[0],
        html,
    )


def _without_remote_images(html: str, *, is_notebook: bool) -> str:
    """A badge becomes the words of its link. In a notebook, so does any picture on another host."""

    def in_words(found: re.Match[str]) -> str:
        pairs = _ATTRIBUTE.findall(found["image"])
        attributes = {name.lower(): "".join(values) for name, *values in pairs}
        address, link = attributes.get("src", ""), found["link"]
        if not re.match(r"(?:https?:)?//", address) or not (
            is_notebook or (link and _BADGE.search(address))
        ):
            return found[0]
        words = attributes.get("alt", "").strip() or address
        return f"{link}{words}" if link else f'<a href="{address}">{words}</a>'

    return _IMAGE.sub(in_words, html)


def _attribute(
    doc: Document, tag: str, found: re.Match[str], slot: Callable[[str, str], str]
) -> str:
    tag, name = tag.lower(), found[1].lower()
    value = found[2] or found[3] or found[4] or ""
    if name == "id" or (tag, name) == ("a", "name"):
        doc.result.anchors.setdefault(unescape(value), unescape(value))
    elif name == "href" and tag in ("a", "area"):
        return slot("link", value)
    elif name in _FETCHED:
        return f'{name}="{slot("image" if tag == "img" else "file", value)}"'
    elif name == "srcset" and not value.startswith("data:"):
        choices = re.sub(r"(^|,)\s*([^\s,]+)", lambda one: one[1] + slot("image", one[2]), value)
        return f'srcset="{choices}"'
    elif name == "style":
        return _in_css(found[0].replace("&quot;", "'"), slot)
    return found[0]


def _in_css(css: str, slot: Callable[[str, str], str]) -> str:
    return CSS_ADDRESS.sub(lambda found: found[1] + slot("file", found[2]), css)
