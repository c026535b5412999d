"""!!! glossary: a table of terms and their meanings, for search and for previews."""

import re

from site_builder.core.strings import phrases
from site_builder.core.text import slug
from site_builder.markup.document import Document
from site_builder.markup.math.typeset import plain_text
from site_builder.markup.rendered import SLOT, Term
from site_builder.markup.syntax.blocks import Block

_ROW = re.compile(r"<tr>(\s*<td[^>]*>(.*?)</td>(.*?)</tr>)", re.S)


def _glossary(doc: Document, block: Block) -> str:
    if [child.kind for child in block.children] != ["table"]:
        doc.report(
            block.line, "a glossary is one table, of terms and their meanings; indent it here"
        )

    other_names = re.compile(rf"{phrases('reading.also_called')}[:： ]*(.*?)(?:\.(?:\s|$)|。|$)")

    def with_anchor(row: re.Match[str]) -> str:
        names = _names(_words(row[2]))
        others = [name for each in other_names.findall(_words(row[3])) for name in _names(each)]
        anchor = doc.new_anchor(f"term-{slug(' '.join(names))}")
        link = re.search(r"<a ([^>]*)>", row[2])
        doc.result.terms.append(Term(names, others, anchor, link[1] if link else ""))
        return f'<tr id="{anchor}">{row[1]}'

    return _ROW.sub(with_anchor, doc.render(block.children))


def _words(html: str) -> str:
    return plain_text(SLOT.sub("", html))


def _names(listed: str) -> list[str]:
    written = re.split(rf",? {phrases('reading.or')} |[,，、]", listed)
    names = (re.sub(rf"^{phrases('reading.articles')} ", "", name.strip()) for name in written)
    return [name for name in names if name]


CALLOUTS = {"glossary": _glossary}
