"""Tokens as HTML. Python-Markdown reads their attributes, and tables."""

import functools
import re
from collections.abc import Callable, Sequence
from html import escape
from itertools import pairwise
from typing import TYPE_CHECKING, Any
from xml.etree import ElementTree

from markdown_it.token import Token

from site_builder.markup.words import with_words_set

if TYPE_CHECKING:
    from markdown.extensions.tables import TableProcessor

_ATTRIBUTES = re.compile(r"\{:? *((?:[.#]|[\w-]+=)[^\n]*\})")
_BREAKS = {"softbreak": "\n", "hardbreak": "<br>\n"}


def to_html(tokens: list[Token], *, smart_quotes: bool) -> str:
    _attach_attributes(tokens)
    return "".join(map(_markup, with_words_set(tokens, smart_quotes=smart_quotes)))


def table_html(rows: Sequence[str], cell_html: Callable[[str], str]) -> str | None:
    """None if the rows are no table."""
    processor = _table_processor()
    holder, text = ElementTree.Element("div"), "\n".join(rows)
    if not processor.test(holder, text):
        return None
    processor.run(holder, [text])

    def written(element: ElementTree.Element) -> str:
        is_cell = element.tag in ("th", "td")
        inside = "".join(f"\n{written(child)}" for child in element) + "\n"
        opening = element.tag + _attributes(element.attrib)
        return f"<{opening}>{cell_html(element.text or '') if is_cell else inside}</{element.tag}>"

    return written(holder[0])


def _markup(token: Token) -> str:
    match token.type:
        case "softbreak" | "hardbreak":
            return _BREAKS[token.type]
        case "text" | "text_special":
            return escape(token.content, quote=False)
        case "code_inline":
            return f"<code>{escape(token.content, quote=False)}</code>"
        case "html_inline":
            return token.content
        case "image":
            token.attrs["alt"] = _alternative(token)
    tag = "del" if token.tag == "s" else token.tag
    return f"</{tag}>" if token.nesting < 0 else f"<{tag}{_attributes(token.attrs)}>"


def _alternative(token: Token) -> str:
    if token.type == "image":
        return "".join(map(_alternative, token.children or ()))
    return "\n" if token.type in _BREAKS else token.content


def _attributes(attributes: dict[str, Any]) -> str:
    quoted = (escape(str(attributes[name]), quote=False) for name in sorted(attributes))
    return "".join(
        ' {}="{}"'.format(name, value.replace('"', "&quot;"))
        for name, value in zip(sorted(attributes), quoted, strict=True)
    )


def _attach_attributes(tokens: Sequence[Token]) -> None:
    """As in ![a](b){width=50%}. Braces after anything but a link or an image are text."""
    owner = None
    for token, following in pairwise(tokens):
        owner = token if token.type == "link_open" else owner
        if token.type not in ("image", "link_close") or following.type != "text":
            continue
        if found := _ATTRIBUTES.match(following.content):
            from markdown.extensions import attr_list

            target = owner if owner and token.type == "link_close" else token
            pairs, rest = attr_list.get_attrs_and_remainder(found[1])
            following.content = rest[1:] + following.content[found.end() :]
            for name, value in pairs:
                if name == ".":
                    target.attrJoin("class", value or "")
                else:
                    target.attrSet(re.sub(r"[^\w:.-]", "_", name), value or name)


@functools.cache
def _table_processor() -> "TableProcessor":
    from markdown import Markdown
    from markdown.extensions.tables import TableProcessor

    return TableProcessor(Markdown().parser, {"use_align_attribute": False})
