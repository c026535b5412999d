"""Numbered headings, with the anchors that GitHub would give them."""

import re
from html import escape, unescape

from site_builder.core.catalogue import english
from site_builder.core.strings import spelt_out
from site_builder.core.text import slug
from site_builder.markup.document import Document
from site_builder.markup.inline import render_inline
from site_builder.markup.rendered import SLOT, Heading
from site_builder.markup.syntax.blocks import Block

ATTRIBUTES = re.compile(r"\s+\{:?((?:\s*(?:[#.][\w:.-]+|-))+)\s*\}\s*$")


def render_heading(doc: Document, block: Block) -> str:
    attributes = attributes_of(block)
    html = render_inline(doc, ATTRIBUTES.sub("", block.text), block.line)
    level = len(block.info)
    is_title = level == 1 and not doc.depth and not doc.result.title
    is_section = level in (2, 3) and not doc.depth
    number = doc.number if is_title else ""
    if is_section and doc.number and not says_unnumbered(block):
        number = _next_number(doc, level)
    anchor = _anchor(doc, html, attributes, number, block.line)
    if is_title:
        doc.result.title, doc.result.title_anchor = html, anchor
        return ""
    if is_section:
        doc.result.headings.append(Heading(level, anchor, number, html))
    classes = " ".join(name[1:] for name in attributes if name.startswith("."))
    opening = f'h{level} id="{escape(anchor)}"' + (f' class="{classes}"' if classes else "")
    shown = f'<span class="number">{number}</span> ' if number else ""
    return f"<{opening}>{shown}{html}</h{level}>"


def says_unnumbered(heading: Block) -> bool:
    return not {"-", ".unnumbered"}.isdisjoint(attributes_of(heading))


def attributes_of(block: Block) -> list[str]:
    found = ATTRIBUTES.search(block.text)
    return found[1].split() if found else []


def label_of(block: Block) -> str:
    """What its {#name} says, if it has one."""
    return next((each[1:] for each in attributes_of(block) if each.startswith("#")), "")


def _next_number(doc: Document, level: int) -> str:
    if level == 2:
        doc.counts["subsection"] = 0
        return doc.next_number("section")
    if not doc.counts["section"]:
        return ""
    doc.counts["subsection"] += 1
    return f"{doc.number}.{doc.counts['section']}.{doc.counts['subsection']}"


def _anchor(doc: Document, html: str, attributes: list[str], number: str, line: int) -> str:
    words = re.sub(r'<sup class="footnote-ref">.*|<[^>]*>', "", html, flags=re.S)
    words = spelt_out(words, english())
    words = SLOT.sub(lambda slot: doc.result.slots[slot[1]].text, words)
    automatic = slug(unescape(words)) or "section"
    name = next((name[1:] for name in attributes if name.startswith("#")), None)
    if name is None:
        return doc.new_anchor(automatic)
    # A plain name such as {#summary} may recur in other chapters.
    anchor = doc.label(name, number, line, implied=":" not in name)
    doc.result.anchors.setdefault(automatic, anchor)
    return anchor
