"""Where other tools read a list otherwise than we do."""

import re

_ITEM = re.compile(r"(?:[-*+]|\d+[.)]) ")
_LETTERED = re.compile(r"(?m)^(?P<margin>[ \t]*)(?=\(?(?P<letter>[a-z])[.)] +\S)")


def with_lettered_lists(text: str) -> str:
    """Pandoc's items a., b. and so on get bullets too, or they would run on as one paragraph."""
    items = {(found["margin"], found["letter"]) for found in _LETTERED.finditer(text)}

    def bulleted(found: re.Match[str]) -> str:
        margin, letter = found["margin"], found["letter"]
        neighbours = {(margin, chr(ord(letter) + step)) for step in (-1, 1)}
        return f"{margin}- " if neighbours & items else margin

    return _LETTERED.sub(bulleted, text)


def is_between_items(lines: list[str], start: int, end: int) -> bool:
    """To Pandoc, a comment there belongs to the item above. To us it would end the list."""
    return start > 0 and end < len(lines) and all(map(_ITEM.match, (lines[start - 1], lines[end])))


def definitions_as_a_list(definitions: list[str]) -> str:
    """Each term in bold, with its meanings as a list."""
    is_meaning = [bool(re.match(r" {0,2}[:~][ \t]", each)) for each in definitions]
    lines = []
    for at, text in enumerate(definitions):
        below = next((k for k in range(at + 1, len(definitions)) if definitions[k].strip()), at)
        if is_meaning[at]:
            text = re.sub("[:~]", "-", text, count=1)
        elif text[:1].strip() and is_meaning[below] and "**" not in text:
            text = f"\n**{text.strip()}**"
        lines.append(text)
    return "\n".join(lines)
