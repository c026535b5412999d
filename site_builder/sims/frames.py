"""Packs the views along a slider into one file. assets/src/sim/frames.ts unpacks it."""

import functools
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

DIGITS = 6
# These set controls, and a rounded value could fall on the wrong side of what it marks.
EXACT = ("landmarks", "shortcuts", "actions")
WORTH_SHARING = 40  # characters; a reference to anything shorter saves too little


def _rounded(value: float, exact: bool = False) -> float:
    rounded = value if exact else float(f"{value:.{DIGITS}g}")
    return int(rounded) if rounded.is_integer() and abs(rounded) < 1e15 else rounded


def pack_frames(views: Sequence[Any], templates: Mapping[str, str]) -> str:
    """The views as JSON, rounded, with each part that recurs stored once."""
    nodes: dict[str, int] = {}
    shapes: list[Any] = []
    sizes: list[int] = []
    uses: Counter[int] = Counter()

    @functools.cache
    def intern_floats(*values: float) -> Any:
        """Most of a view is such lists, and most of those are the same in every view."""
        return node_of([_rounded(value) for value in values])

    def intern(value: Any, exact: bool = False) -> Any:
        """A scalar, or a one-tuple holding the number of a list or dict."""
        if isinstance(value, float):
            return _rounded(value, exact)
        if isinstance(value, dict):
            return node_of({key: intern(item, key in EXACT) for key, item in value.items()})
        if not isinstance(value, list):
            return value
        if not exact and set(map(type, value)) == {float}:
            return intern_floats(*value)
        return node_of([intern(item, exact) for item in value])

    def node_of(shape: Any) -> tuple[int]:
        if (text := repr(shape)) not in nodes:
            items = shape.values() if isinstance(shape, dict) else shape
            children = [item[0] for item in items if isinstance(item, tuple)]
            uses.update(children)
            nodes[text] = len(shapes)
            shapes.append(shape)
            sizes.append(len(text) + sum(sizes[child] for child in children))
        return (nodes[text],)

    roots = [intern(view) for view in views]
    uses.update(root[0] for root in roots)
    parts: list[Any] = []
    references: dict[int, dict[str, int]] = {}

    def write(item: Any) -> Any:
        if not isinstance(item, tuple):
            return item
        if (node := item[0]) in references:
            return references[node]
        if isinstance(shape := shapes[node], dict):
            written: Any = {key: write(child) for key, child in shape.items()}
        else:
            written = [write(child) for child in shape]
        if uses[node] == 1 or sizes[node] < WORTH_SHARING:
            return written
        parts.append(written)
        return references.setdefault(node, {"$": len(parts) - 1})

    packed = {"frames": [write(root) for root in roots], "parts": parts, "templates": templates}
    return json.dumps(packed, separators=(",", ":"), ensure_ascii=False)
