"""Brackets that only look like a footnote or a link, as a regular expression's do."""

import re

from site_builder.importing.context import Context

_DEFINITION = re.compile(r"(?m)^[ >]*\[([^\[\]]+)\]:")
_USE = re.compile(r"\[(?P<note>\^[^\]\s]+)\]|\[[^\[\]]*\]\[(?P<link>[^\[\]^][^\[\]]*)\]")


def with_undefined_escaped(context: Context, text: str) -> str:
    """Other tools show them as typed, but to the build they would be mistakes."""
    defined = context.whole.definitions.setdefault(context.page, set())
    defined.update(map(_folded, _DEFINITION.findall(text)))

    def escaped(found: re.Match[str]) -> str:
        is_defined = _folded(found["note"] or found["link"]) in defined
        return found[0] if is_defined else found[0].replace("[", "&#91;")

    return _USE.sub(escaped, text)


def _folded(name: str) -> str:
    return " ".join(name.lower().split())
