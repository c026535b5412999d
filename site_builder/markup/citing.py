"""Leaves a slot for each citation. Quarto's references to figures and the like look the same."""

import json
import re
from html import escape

from markdown_it.common.utils import normalizeReference

from site_builder.markup.document import Document
from site_builder.markup.syntax.citations import read_citation

_NAMED = {
    "fig": "Figure",
    "tbl": "Table",
    "sec": "Section",
    "eq": "Equation",
    "thm": "Theorem",
    "lem": "Lemma",
    "cor": "Corollary",
    "prp": "Proposition",
    "def": "Definition",
}
_REFERENCE = re.compile(rf"({'|'.join(_NAMED)})[-:].+", re.I)


def is_citation(doc: Document, typed: str) -> bool:
    """In a book with no bibliography, @name is someone's handle."""
    if typed[0] in "-@":
        return bool(doc.build.book.bibliography or _REFERENCE.match(typed.lstrip("-@")))
    return typed[0] != "[" or normalizeReference(typed[1:-1]) not in doc.links


def citation_html(doc: Document, typed: str, line: int) -> str:
    cited, form = read_citation(typed)
    references = [_REFERENCE.fullmatch(each.key) for each in cited]
    if not all(references):
        return doc.slot("citation", line, typed, json.dumps([cited, form]))
    # After a bare reference, what is in brackets is the author's own text.
    rest = "" if typed[0] in "[\\" else escape("".join(typed.partition(" [")[1:]))
    return (
        ", ".join(
            (f"{escape(each.before)} " if each.before else "")
            + ("" if each.year_only or each.before else f"{_NAMED[found[1].lower()]}\xa0")
            + doc.slot("ref", line, each.key[0].lower() + each.key[1:])
            for each, found in zip(cited, references, strict=True)
            if found
        )
        + rest
    )
