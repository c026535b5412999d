"""Leaves a slot for each citation. Quarto's references to figures and the like look the same."""

import json
import re
from html import escape

from markdown_it.common.utils import normalizeReference

from site_builder.core.strings import deferred
from site_builder.markup.document import Document
from site_builder.markup.syntax.citations import Cited, read_citation

_NAMED = {
    "fig": "name.figure",
    "tbl": "name.table",
    "sec": "name.section",
    "eq": "name.equation",
    "thm": "name.theorem",
    "lem": "name.lemma",
    "cor": "name.corollary",
    "prp": "name.proposition",
    "def": "name.definition",
}
_REFERENCE = re.compile(rf"({'|'.join(_NAMED)})[-:].+", re.I)


def is_citation(doc: Document, typed: str) -> bool:
    """In a book with no bibliography, @name is someone's handle."""
    if typed[0] in "-@":
        return bool(doc.build.book.bibliography or _REFERENCE.match(typed.lstrip("-@")))
    return typed[0] != "[" or normalizeReference(typed[1:-1]) not in doc.links


def citation_html(doc: Document, typed: str, line: int) -> str:
    cited, form = read_citation(typed)
    if not all(_REFERENCE.fullmatch(each.key) for each in cited):
        return doc.slot("citation", line, typed, json.dumps([cited, form]))
    # After a bare reference, what is in brackets is the author's own text.
    rest = "" if typed[0] in "[\\" else escape("".join(typed.partition(" [")[1:]))
    return ", ".join(_reference(doc, each, line) for each in cited) + rest


def _reference(doc: Document, cited: Cited, line: int) -> str:
    number = doc.slot("ref", line, cited.key[0].lower() + cited.key[1:])
    if cited.before:
        return f"{escape(cited.before)} {number}"
    kind = re.split("[-:]", cited.key)[0].lower()
    return number if cited.year_only else deferred(_NAMED[kind], number)
