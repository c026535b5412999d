"""Citations, and the works that they can name."""

import re

from site_builder.book.bibliography import read_bibtex
from site_builder.core.text import read_text
from site_builder.importing.context import Context, Import
from site_builder.importing.text.references import reference
from site_builder.markup.syntax.citations import read_citation

_QUARTO_LABEL = re.compile(
    r"(?i)(?:fig|tbl|sec|eq|thm|lem|cor|prp|def|cnj|exm|exr|lst|sol|rem|nte|tip|wrn|imp|cau)-"
)


def read_bibliographies(whole: Import) -> None:
    """Learns their keys, and drops the files that cannot be used."""
    usable = []
    for path in whole.bibliographies:
        if (text := read_text(path, whole.notes)) is None:
            continue
        if path.suffix.lower() not in (".bib", ".bibtex"):
            whole.notes.add(path, 1, "only BibTeX is read; export this bibliography as a .bib file")
        elif found := read_bibtex(text, path.name, path, whole.notes):
            whole.keys |= {entry.key.lower() for entry in found[0]}
            usable.append(path)
    whole.bibliographies = usable


def citation(context: Context, typed: str, line: int) -> str:
    """Quarto and MyST refer to figures and the like in the same way."""
    cited, _ = read_citation(typed)
    unknown = [each.key for each in cited if each.key.lower() not in context.whole.keys]
    if not unknown or unknown == ["*"]:
        return typed
    is_enclosed = typed[0] in "[\\"
    if all(context.target(each.key) or _QUARTO_LABEL.match(each.key) for each in cited):
        references = []
        for each in cited:
            words = each.before and f"{each.before}\xa0%s"
            references.append(reference(context, each.key, line, words, bare=each.year_only))
        _, bracket, locator = typed.partition(" [")
        return ", ".join(references) + ("" if is_enclosed else bracket + locator)
    if is_enclosed or re.search(r"\d\d", unknown[0]):  # Otherwise it is more likely a handle.
        context.note(
            line, f"the bibliography has no '{unknown[0]}', so this citation is plain text"
        )
    return re.sub(r"[@\\]", r"\\\g<0>", typed)
