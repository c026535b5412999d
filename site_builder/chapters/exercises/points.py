"""What each part of an exercise is worth, and the rubric that shares that out."""

import math
import re
from dataclasses import dataclass, field, replace

from site_builder.chapters.exercises.parts import Part, Written
from site_builder.markup.document import Document
from site_builder.markup.syntax.blocks import Block, parse

_UNIT = r"\s*(?:points?|pts?\.?|marks?)"
_NUMBER = rf"(\d+\.?\d*|\.\d+)(?:{_UNIT})?"
_IN_BRACKETS = re.compile(rf"[(\[](\d+\.?\d*){_UNIT}[)\]]", re.I)
_CRITERION = re.compile(rf"(?:{_NUMBER}\s*:|[(\[]{_NUMBER}[)\]]:?)\s*", re.I)


@dataclass(frozen=True)
class Worth:
    points: float
    is_stated: bool
    criteria: list[tuple[float, list[Block]]] = field(default_factory=list)
    guidance: list[Block] = field(default_factory=list)  # the rest of the rubric


def worth_of_parts(doc: Document, written: Written) -> list[Worth]:
    """The parts that state no points share what is left of the whole exercise's, if it has any."""
    worths = [_worth_of(doc, part) for part in written.parts]
    whole = _stated(doc, written.lead) if written.lead else None
    if not written.lead or whole is None:
        return worths
    stated = sum(each.points for each in worths if each.is_stated)
    others = sum(not each.is_stated for each in worths)
    if stated >= whole if others else not math.isclose(stated, whole):
        fault = f"this is worth {whole:g}, but its parts state {stated:g} points; change one"
        doc.report(written.lead.one("points")[0].number, fault)
    return [
        each if each.is_stated else replace(each, points=(whole - stated) / others, is_stated=True)
        for each in worths
    ]


def _stated(doc: Document, part: Part) -> float | None:
    for line in part.one("points"):
        if found := re.fullmatch(_NUMBER, line.text.strip(), re.I):
            return float(found[1])
        doc.report(line.number, f"'{line.text.strip()}' is no number of points; write Points: 2.5")
    return None


def _worth_of(doc: Document, part: Part) -> Worth:
    stated, guidance = _stated(doc, part), []
    if doc.is_homework and stated is None:
        for block in (block for block in part.question if block.kind == "paragraph"):
            if said := _IN_BRACKETS.search(block.text):
                doc.report(block.line, f"'{said[0]}' sets no points; write Points: {said[1]}")
    criteria: list[tuple[float, list[Block]]] = []
    for block in parse(part.one("rubric")):
        found = [_criterion(item) for item in block.children] if block.kind == "list" else []
        criteria += filter(None, found)
        if not any(found):
            guidance.append(block)
        elif not all(found):
            line = block.children[found.index(None)].line
            doc.report(line, "this line of the rubric has no points; start it with 2: or the like")
    shares = [points for points, _ in criteria]
    if stated is None:
        return Worth(sum(shares) if shares else 1, bool(shares), criteria, guidance)
    # Either the criteria add up, or they are levels, of which the best is worth it all.
    if shares and not math.isclose(sum(shares), stated) and max(shares) != stated:
        fault = f"this rubric has {sum(shares):g} points, and 'Points:' says {stated:g}; change one"
        doc.report(part.one("rubric")[0].number, fault)
    return Worth(stated, True, criteria, guidance)


def _criterion(item: Block) -> tuple[float, list[Block]] | None:
    for first in item.children[:1]:
        if found := _CRITERION.match(first.text):
            words = replace(first, text=first.text[found.end() :])
            return float(found[1] or found[2]), [words, *item.children[1:]]
    return None
