"""How a computed value is written into prose, a formula, a table or a notebook."""

import math
import numbers
import pprint
import re
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

_WIDTH, _MOST_ITEMS = 79, 1000  # IPython's
_TEX_ESCAPES = {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}


def formatted(value: object, spec: str) -> str:
    if value is None or (isinstance(value, float) and math.isnan(value)):
        raise ValueError(f"the value is {value}")
    text = format(value, spec)
    # A small negative number that rounds to zero should not keep its sign.
    return re.sub(r"^-(?=[0.]+%?$)", "", text) if isinstance(value, numbers.Real) else text


def in_prose(text: str) -> str:
    return re.sub(r"(?:(?<![\w-])|(?<=\de))-(?=\.?\d)", "−", text)


def in_math(text: str) -> str:
    if power := re.fullmatch(r"([-+]?[\d.]+)e([-+]\d+)", text):
        return rf"{power[1]}\times 10^{{{int(power[2])}}}"
    if re.fullmatch(r"[-+−\d\s.,%=<>()\[\]/]*", text):
        return re.sub(r",(?=\d)", "{,}", text).replace("%", r"\%")
    escaped = re.sub(r"[\\^~{}$&#_%]", lambda char: _TEX_ESCAPES.get(char[0], "\\" + char[0]), text)
    return rf"\text{{{escaped}}}"


def in_markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>$|~&@{:]", r"\\\g<0>", text)


def literal(value: object) -> str:
    """Python source that gives the value back exactly, with no import."""
    return pprint.pformat(_plain(value), width=96, compact=True, sort_dicts=False)


def _plain(value: Any) -> Any:
    if hasattr(value, "columns"):
        value = value.to_dict("list")
    elif hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, float) and not math.isfinite(value):
        return _Source(f'float("{value}")')
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [_plain(item) for item in value]
    raise ValueError(f"a {type(value).__name__} has no literal; give numbers, text, lists or dicts")


class _Source(str):
    def __repr__(self) -> str:
        return str(self)


def laid_out(value: Any, column: int = 0) -> str:
    """As in Jupyter, a container too long for a line has a line for each item.

    pprint would also cut a long string into several.
    """
    text, kind = repr(value), type(value)
    fits = column + len(text) <= _WIDTH and "\n" not in text
    if fits or kind not in (list, tuple, set, dict) or not value or column > _WIDTH:
        return text.replace("\n", "\n" + " " * column)
    items = []
    for item in islice(value, _MOST_ITEMS):
        key, held = (f"{item!r}: ", value[item]) if kind is dict else ("", item)
        items.append(key + laid_out(held, column + 1))
    if len(value) > _MOST_ITEMS:
        items.append("...")
    closer = ",)" if kind is tuple and len(value) == 1 else text[-1]
    return text[0] + f",\n {' ' * column}".join(items) + closer


def markdown_table(header: Iterable[object], rows: Iterable[Iterable[object]], spec: str) -> str:
    """Floats take the format `spec`, text is Markdown, and columns of numbers align right."""
    names = [_cell(name, spec) for name in header]
    body = [[_cell(value, spec) for value in row] for row in rows]
    for index, row in enumerate(body, 1):
        if len(row) != len(names):
            raise ValueError(f"row {index} has {len(row)} cells, but the header has {len(names)}")
    is_number = re.compile(r"(\W?[−+]?[\d.,]+(e[−+]\d+)?%?)?").fullmatch
    rule = ["--:" if all(is_number(row[at]) for row in body) else "---" for at in range(len(names))]
    return "\n".join(f"| {' | '.join(row)} |" for row in [names, rule, *body])


def _cell(value: object, spec: str) -> str:
    if value is None:
        return ""
    if isinstance(value, numbers.Real):
        return in_prose(formatted(value, "" if isinstance(value, numbers.Integral) else spec))
    text = " ".join(str(value).split())
    if re.fullmatch(r"[-+\d.,e%]+", text):
        return in_prose(text)
    return re.sub(r"(\$[^$]+\$|\\\|)|\|", lambda found: found[1] or r"\|", text)
