"""Headers of several lines: levels of names, and lines that only describe the columns."""

import re
from typing import NamedTuple

from pycore.table.cells import tidy
from pycore.table.header import PREAMBLE, Shape, find_header, is_value
from pycore.table.model import Skipped
from pycore.table.records import Record

_KEYS = re.compile(r'\{\s*"\w+"\s*:.*\}')  # as survey programs write under their questions
_TYPE = re.compile(
    r"<?(?:u?int(?:eger)?|float|double|dbl|real|decimal|num(?:eric|ber)?|str(?:ing)?|text|object"
    r"|(?:var)?char(?:acter)?|chr|bool(?:ean)?|logical|lgl|factor|fct|categor(?:y|ical)|nominal"
    r"|ordinal|continuous|discrete|date(?:time)?|timestamp)\d*(?:[(\[].*[)\]])?>?",
    re.IGNORECASE,
)


class Heading(NamedTuple):
    header: Record | None
    skipped: list[Skipped]
    start: int  # the index of the first record below it


def heading_of(records: list[Record], shape: Shape, lines: list[str]) -> Heading:
    if framed := _data_frame_levels(records, shape):
        return framed
    top, start = find_header(records, shape, lines)
    if top is None:
        return Heading(None, _above(records[:start]), start)
    top, start = _without_descriptions(records, shape, top)
    first, names = _with_groups(records, top)
    described = [Skipped(r.line, "more about the columns") for r in records[top + 1 : start]]
    skipped = _above(records[:first]) + _joined_in(records[first:top]) + described
    return Heading(Record(records[top].line, names), skipped, start)


def _above(records: list[Record]) -> list[Skipped]:
    return [Skipped(record.line, "above the table") for record in records]


def _joined_in(records: list[Record]) -> list[Skipped]:
    return [Skipped(record.line, "part of the names") for record in records]


def _joined(levels: list[list[str]]) -> list[str]:
    return [" ".join(filter(None, map(tidy, parts))) for parts in zip(*levels, strict=True)]


def _repeats(cells: list[str]) -> bool:
    names = [name for name in map(tidy, cells) if name]
    return len(set(names)) < len(names)


def _data_frame_levels(records: list[Record], shape: Shape) -> Heading | None:
    """pandas writes a line for each level of names, and then one that names only the index."""
    for end in range(2, min(PREAMBLE, len(records) - 1)):
        labels, count = records[end].cells, len(records[end].filled)
        is_prefix = records[end].extent == count < shape.width <= len(labels)
        if not is_prefix or any(is_value(tidy(cell)) for cell in labels[:count]):
            continue
        top = end
        while top and _is_level(records[top - 1], records[end], count, shape):
            top -= 1
        levels = [record.cells[count:] for record in records[top:end]]
        worded = [not any(is_value(tidy(cell)) for cell in level) for level in levels]
        # Otherwise this is a header, a row of data, and a row with gaps.
        if len(levels) > 1 and (
            (all(worded) and any(j >= count for j in shape.valued))
            or (worded[0] and all(map(_repeats, levels[:-1])))
        ):
            header = Record(records[end - 1].line, labels[:count] + _joined(levels))
            others = _joined_in([*records[top : end - 1], records[end]])
            return Heading(header, _above(records[:top]) + others, end + 1)
    return None


def _is_level(record: Record, index_names: Record, count: int, shape: Shape) -> bool:
    fits = len(record.cells) == len(index_names.cells) and not shape.gives_units(record)
    return fits and 2 * sum(j >= count for j in record.filled) > shape.width - count


def _without_descriptions(records: list[Record], shape: Shape, top: int) -> tuple[int, int]:
    """Under the names may come the questions that were asked, their ids, or the columns' types."""

    def is_all(pattern: re.Pattern[str], index: int) -> bool:
        filled = records[index].filled if index < len(records) else []
        cells = (tidy(records[index].cells[j]) for j in filled)
        return len(filled) > 1 and all(map(pattern.fullmatch, cells))

    def has_names_above(index: int) -> bool:
        above = records[index - 1]
        whole = index > 0 and set(above.filled) >= set(records[index].filled)
        alike = len(above.cells) == len(records[index].cells) and not above.is_comment
        return whole and alike and not _repeats(above.cells) and not shape.has_values(above)

    for ids in range(top, top + 3):
        if is_all(_KEYS, ids) and has_names_above(min(ids, top + 1)):
            top = min(top, ids - 1)
            return top - (top == ids - 1 and has_names_above(top)), ids + 1
    start = top + 1 + bool(shape.valued and is_all(_TYPE, top + 1))
    touching = records[top - 1].line + 1 == records[top].line
    describes = is_all(_TYPE, top) or _repeats(records[top].cells)
    return top - (describes and touching and has_names_above(top)), start


def _with_groups(records: list[Record], top: int) -> tuple[int, list[str]]:
    """Names that repeat take on the headings above them, if that tells them apart."""
    levels, first = [records[top].cells], top
    while _repeats(_joined(levels)):
        above = records[first - 1]
        if not first or len(above.cells) != len(levels[0]) or above.filled == [0]:
            return top, records[top].cells
        groups = above.cells.copy()
        for j in range(2, len(groups)):  # A merged cell is saved in its first column only.
            if levels[0][j].strip():
                groups[j] = groups[j].strip() or groups[j - 1]
        levels, first = [groups, *levels], first - 1
    return first, _joined(levels) if first < top else records[top].cells
