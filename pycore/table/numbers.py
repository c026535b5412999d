"""Numbers as people write them: 1,234.5 and 1.234,5 and (€1 234) and 12%."""

import math
import re
from typing import NamedTuple

from pycore.errors import InputError
from pycore.table.model import Mark


class AmbiguousNumber(InputError):
    """A number such as 1.234, in a file that does not show which mark is its decimal one."""

    def __init__(self, cell: str, line: int, column: str) -> None:
        number = parse_number(cell)
        assert number is not None
        super().__init__(
            f"Line {line} has {cell!r} in column {column!r}. That is {number.point:g} if the "
            f"decimal mark is a point and {number.comma:g} if it is a comma, and the rest of the "
            "file does not settle which. Say which mark it is."
        )


class Number(NamedTuple):
    """Its value if the decimal mark is a point, and if a comma; None where it cannot be so."""

    point: float | None
    comma: float | None
    unit: str = ""

    def under(self, mark: Mark) -> float | None:
        return self.point if mark == "." else self.comma


_CURRENCY = (
    r"(?:[A-Z]{1,2})?[$¢£¤¥\u20a0-\u20c0฿円元]|Rs\.?|kr\.?|zł|Kč|Ft|Fr\.?"
    r"|USD|EUR|GBP|INR|JPY|CNY|CHF|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|BRL|MXN|ZAR|RUB|KRW"
)
_NUMBER = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<before>{_CURRENCY})? ?(?P<late_sign>[-+]?)(?P<open>\()?"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?\.?)(?:[eE](?P<power>[-+]?[0-9]{1,3}))?"
    rf"(?(open)\))(?P<end_sign>-?) ?(?P<after>{_CURRENCY}|%)?"
)
_SPELLINGS = str.maketrans("−–’０１２３４５６７８９．，－％￥", "--'0123456789.,-%¥")


def _digits(decimal: str, group: str) -> re.Pattern[str]:
    """Groups are of three digits, or of two before the last three as in India."""
    thousands = rf"[1-9]\d{{0,2}}([{group}' ])\d{{3}}(?:\1\d{{3}})*"
    lakhs = r"|[1-9]\d?(?:,\d\d)+,\d{3}" if group == "," else ""
    return re.compile(rf"(?:\d*|{thousands}{lakhs})(?:[{decimal}]\d*)?")


_READINGS = [
    (_digits(".", ","), str.maketrans("", "", ",' ")),
    (_digits(",", "."), str.maketrans(",", ".", ".' ")),
]


def parse_number(cell: str) -> Number | None:
    """The readings of a tidy cell, or None if it is not a number."""
    # A spreadsheet's ways of saying "keep this as typed".
    cell = cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell.removeprefix("'")
    bracketed = cell.startswith("(") and cell.endswith(")")
    found = _NUMBER.fullmatch((cell[1:-1] if bracketed else cell).translate(_SPELLINGS))
    if not found or (found["before"] and found["after"]):
        return None
    signs = "".join(found.group("sign", "late_sign", "end_sign"))
    signs += "-" * (bracketed + bool(found["open"]))
    if len(signs) > 1:
        return None
    unit = found["before"] or found["after"] or ""
    power = int(found["power"] or 0) - 2 * (unit == "%")
    point, comma = (
        float(f"{signs}{found['digits'].translate(plain)}e{power}")
        if pattern.fullmatch(found["digits"])
        else None
        for pattern, plain in _READINGS
    )
    values = [value for value in (point, comma) if value is not None]
    return Number(point, comma, unit) if values and all(map(math.isfinite, values)) else None
