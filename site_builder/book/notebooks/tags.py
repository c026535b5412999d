"""Closes the HTML that some Markdown leaves open, as a browser does at the end of a cell."""

import re

_TAGS = """a aside b big blockquote center code del details div dl em figure font h1 h2 h3 h4 h5 h6
i ins mark ol s section small span strike strong sub sup table u ul"""
_PIECE = re.compile(
    r"(?ms)^[ \t>]*(`{3,}|~{3,}).*?(?:^[ \t>]*\1|\Z)|(`+)[^`].*?\2|<!--.*?-->"
    r"|\$\$.*?\$\$|\$[^$\n]+\$"
    rf"""|(?<!\\)<(?P<end>/?)(?P<tag>(?i:{"|".join(_TAGS.split())}))(?:\s+[\w-]+\s*=[^<>]*|\s+(?:open|hidden))?\s*(?<!/)>"""
)
_BLOCKS = (
    "aside",
    "blockquote",
    "center",
    "details",
    "div",
    "dl",
    "figure",
    "ol",
    "section",
    "table",
    "ul",
)


def with_tags_closed(text: str) -> str:
    """An end tag that closes nothing is dropped."""
    opened: list[str] = []

    def kept(found: re.Match[str]) -> str:
        tag = (found["tag"] or "").lower()
        if tag and not found["end"]:
            # In "FROM <table>" it is a word, unless something closes it.
            is_a_word = tag in _BLOCKS and "=" not in found[0] and _follows_words(found)
            if not is_a_word or f"</{tag}" in text[found.end() :].lower():
                opened.append(tag)
        elif tag in opened:
            del opened[len(opened) - 1 - opened[::-1].index(tag)]
        elif tag:
            return ""
        return found[0]

    text = _PIECE.sub(kept, text)
    for tag in reversed(opened):
        is_inline = tag not in _BLOCKS and not text.rstrip().endswith(("```", "~~~", "$$"))
        text = text.rstrip() + ("" if is_inline else "\n\n") + f"</{tag}>"
    return text


def _follows_words(found: re.Match[str]) -> bool:
    start = found.string.rfind("\n", 0, found.start()) + 1
    return found.string[start : found.start()].rstrip()[-1:].isalnum()
