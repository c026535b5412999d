"""A column's cells as values of one kind. Each different spelling is looked at once."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pycore.table.cells import INFINITIES, MISSING, NO_NUMBER, folded, is_date, tidy, yes_or_no
from pycore.table.model import Column, Mark
from pycore.table.numbers import AmbiguousNumber, Number, parse_number

_GROUPED = r"[-+]?[1-9]\d{0,2}[.,]\d{3}"
_MARKS: tuple[Mark, Mark] = (".", ",")


@dataclass(frozen=True)
class Undecided:
    """A column of numbers such as 1.234, whose meaning the other columns may settle."""

    column: Column  # as text
    numbers: dict[str, Number]
    question: AmbiguousNumber

    def decide(self, mark: Mark) -> Column:
        column = _numbers(self.column, self.numbers, mark)
        cell, number = next(item for item in self.numbers.items() if _is_ambiguous(item[1]))
        note = f"{tidy(cell)} is read as {number.under(mark):g}"
        kept = number.under(mark) == number.point and "," not in cell
        return column if kept else replace(column, notes=(*column.notes, note))


def read_column(
    name: str, position: int, cells: Sequence[str], lines: list[int], words: tuple[str, ...]
) -> tuple[Column | Undecided, Mark | None]:
    """The column, and the decimal mark of which it is proof."""
    raw = Column(name, position, "text", list(cells), words=words)
    # Measurements seldom repeat, and then there is no gain in finding their spellings.
    varied = len(set(cells[:40])) > 30 and not _are_codes(cells)
    if varied and (plain := _plain_numbers(raw, cells)):
        return plain
    lowered = {cell: cell.strip().lower() for cell in dict.fromkeys(cells)}
    spellings = [cell for cell, plain in lowered.items() if plain not in NO_NUMBER]
    if not INFINITIES.isdisjoint(lowered.values()):
        pairs = zip(lines, cells, strict=True)
        raw = replace(raw, infinite=tuple(n for n, cell in pairs if lowered[cell] in INFINITIES))
    if _are_codes(spellings):
        return _text(raw, "leading zeros, so read as codes"), None
    if plain := _plain_numbers(raw, spellings):
        return plain
    numbers, others = {}, []
    for cell in spellings:
        if number := parse_number(tidy(cell)):
            numbers[cell] = number
        else:
            others.append(cell)
            if len(others) > 20 + len(numbers):
                break

    def where(cell: str) -> str:
        return f"line {lines[cells.index(cell)]} has {tidy(cell)[:30]!r}"

    if others or not numbers:
        if 2 * sum(is_date(tidy(cell)) for cell in spellings[:200]) > len(spellings[:200]):
            dates = [None if cell.lower() in NO_NUMBER else cell for cell in map(tidy, cells)]
            return replace(raw, kind="date", values=dates), None
        mostly = others and 2 * sum(map(numbers.__contains__, cells)) >= len(cells)
        return _text(raw, doubt=f"{where(others[0])}, not a number" if mostly else ""), None
    if clash := _clashing_units(numbers):
        return _text(raw, doubt=f"{where(clash[0])}, but {where(clash[1])}"), None

    possible = [m for m in _MARKS if all(n.under(m) is not None for n in numbers.values())]
    if len(possible) == 1:
        return _numbers(raw, numbers, possible[0]), possible[0]
    unclear = next((cell for cell, number in numbers.items() if _is_ambiguous(number)), None)
    if possible and unclear:
        question = AmbiguousNumber(tidy(unclear), lines[cells.index(unclear)], name)
        return Undecided(raw, numbers, question), None
    if possible:
        return _numbers(raw, numbers, "."), None
    if unclear or any(len(re.findall(r"[.,](?=\d)", cell)) > 1 for cell in numbers):
        one, other = (next(c for c, n in numbers.items() if n.under(m) is None) for m in _MARKS)
        return _text(raw, doubt=f"{where(one)}, but {where(other)}"), None
    return _numbers(raw, numbers, None), None


def _is_ambiguous(number: Number) -> bool:
    return None not in number and number.point != number.comma


def _are_codes(spellings: Sequence[str]) -> bool:
    """Postcodes and the like: all of one length, with zeros in front to make it up."""
    length = len(spellings[0]) if spellings else 0
    alike = length > 4 and all(len(cell) == length and cell.isdigit() for cell in spellings)
    return alike and any(cell.startswith("0") for cell in spellings)


def _plain_numbers(raw: Column, spellings: Sequence[str]) -> tuple[Column, Mark | None] | None:
    """The usual case, several times faster: only digits, signs, powers and one decimal mark."""
    joined = "\n".join(spellings)
    mark: Mark = "," if "," in joined else "."
    if not spellings or not joined.isascii():
        return None
    if joined.encode().translate(None, b"-+0123456789eE\n " + mark.encode()):
        return None
    marked = mark in joined
    if marked and all(re.fullmatch(_GROUPED, cell.strip()) for cell in spellings if mark in cell):
        return None
    try:
        pointed = spellings if mark == "." else [cell.replace(",", ".") for cell in spellings]
        values = list(map(float, pointed))
    except ValueError:
        return None
    if math.inf in (max(values), -min(values)):
        return None
    if len(values) == len(raw.values):
        column = replace(raw, kind="number", values=values, decimal=mark)
    else:
        column = _filled(raw, dict(zip(spellings, values, strict=True)), mark)
    return column, mark if marked else None


def _clashing_units(numbers: dict[str, Number]) -> list[str]:
    """Two cells that cannot be on one scale: $5 and €5, or 5% and 5."""
    examples = {number.unit: cell for cell, number in numbers.items() if number.unit}
    if "%" in examples:
        bare = (c for c, n in numbers.items() if not n.unit and abs(n.point or n.comma or 0) > 1)
        if cell := next(bare, None):
            examples[""] = cell
    return list(examples.values())[:2] if len(examples) > 1 else []


def _numbers(raw: Column, numbers: dict[str, Number], mark: Mark | None) -> Column:
    values = {
        cell: number.under(mark or ("," if number.point is None else "."))
        for cell, number in numbers.items()
    }
    unit = max(number.unit for number in numbers.values())
    notes = ["5% is read as 0.05" if unit == "%" else f"in {unit}"] if unit else []
    return _filled(raw, dict(values), mark, *notes)


def _filled(raw: Column, values: dict[str, object], mark: Mark | None, *notes: str) -> Column:
    if mark is None:
        notes = (*notes, "decimal points and decimal commas")
    if raw.infinite:
        notes = (*notes, "infinite values are read as missing")
    found = list(map(values.get, raw.values))
    return replace(raw, kind="number", values=found, decimal=mark, notes=notes)


def _text(raw: Column, *notes: str, doubt: str = "") -> Column:
    """Spellings that differ only in letter case or spaces become the commonest of them."""
    tidied = {cell: tidy(cell) for cell in dict.fromkeys(raw.values)}
    counts = Counter(map(tidied.__getitem__, raw.values))
    gaps = [cell for cell in counts if cell.lower() in MISSING and cell not in raw.words]
    spellings = [cell for cell, _ in counts.most_common() if cell not in gaps]
    if all(cell.lower() in NO_NUMBER for cell in spellings) and len(spellings) < 2:
        return replace(raw, kind="empty", values=[None] * len(raw.values))
    usual = {folded(cell): cell for cell in reversed(spellings)}
    # As in the genotypes AA, Aa and aa.
    keeps_case = len(usual) == 1 and len(spellings) > 1 and len(spellings[0]) < 3
    chosen = {cell: cell if keeps_case else usual[folded(cell)] for cell in spellings}
    answers = {cell: yes_or_no(cell) for cell in spellings}
    if set(answers.values()) == {True, False}:  # A stray Y in a column of Yes and No.
        commonest = {answer: cell for cell, answer in reversed(answers.items())}
        chosen = {cell: commonest[answer] for cell, answer in answers.items()}
    if merged := next((cell for cell in spellings if chosen[cell] != cell), None):
        notes = (*notes, f"{merged[:30]!r} is read as {chosen[merged][:30]!r}")
    notes += tuple(f"{word!r} is read as a category" for word in raw.words)
    notes += tuple(f"{gap!r} is read as missing" for gap in gaps if gap.isalpha())[:1]
    values = [chosen.get(tidied[cell]) for cell in raw.values]
    return replace(raw, values=values, notes=notes, keeps_case=keeps_case, doubt=doubt, infinite=())
