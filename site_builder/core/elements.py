"""Finds and replaces whole elements of our own HTML."""

import re
from collections.abc import Callable


def end_of_element(html: str, tag: str, inside: int) -> int:
    """Given a position inside it, and before any other element of its name."""
    depth = 1
    for found in re.compile(rf"<(/?){tag}\b[^>]*>").finditer(html, inside):
        depth += -1 if found[1] else 1
        if not depth:
            return found.end()
    return inside


def with_elements_replaced(
    html: str, opening: re.Pattern[str], replacement: Callable[[re.Match[str]], str] = lambda _: ""
) -> str:
    """`opening` matches the start of each element's tag."""
    kept, position = [], 0
    while found := opening.search(html, position):
        kept += [html[position : found.start()], replacement(found)]
        position = end_of_element(html, re.findall(r"\w+", found[0])[0], found.end())
    return "".join([*kept, html[position:]])
