"""Dates as numbers, so that rows can be put in order. Time zones are ignored."""

import re
from collections.abc import Sequence
from itertools import pairwise

from pycore.table.cells import MONTHS, WEEKDAY, is_date

_CLOCK = re.compile(r"(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))?(?: ?([ap])\.?m)?.*|t(\d\d)(\d\d).*")
_MONTH_NAMES = [re.compile(f"(?<![a-z])(?:{pattern})") for pattern in MONTHS]
_PACKED = re.compile(r"(\d{4})(\d\d)(\d\d)")
_PERIOD = re.compile(r"([qw])(\d\d?)(?!\d)")


def day_number(year: int, month: int, day: float) -> float:
    """As a spreadsheet counts: 1 January 2000 is 36,526."""
    year, month = (year - 1, month + 9) if month < 3 else (year, month - 3)
    leap_days = year // 4 - year // 100 + year // 400
    return 365 * year + leap_days + (153 * month + 2) // 5 + day - 693_900.0


def day_of(cell: str, *, day_first: bool) -> float | None:
    """The day number of a tidy cell, with its time as a fraction, or None if it is no date."""
    if not (is_date(cell) or _PACKED.fullmatch(cell)):
        return None
    text, time = re.sub(f"^{WEEKDAY}", "", cell.lower()), 0.0
    if clock := _CLOCK.search(text):
        hour, minute = int(clock[1] or clock[5]), int(clock[2] or clock[6])
        hour = hour % 12 + 12 * (clock[4] == "p") if clock[4] else hour
        seconds = float((clock[3] or "0").replace(",", "."))
        text, time = text[: clock.start()], (hour + minute / 60 + seconds / 3600) / 24
    if not re.search(r"\d", text):
        return time
    if period := _PERIOD.search(text):
        year, k = int(re.findall(r"\d{4}", text)[0]), int(period[2]) - 1
        return day_number(year, *((1 + 3 * k, 1) if period[1] == "q" else (1, 1 + 7 * k)))
    year, month, day = _parts(text, day_first=day_first)
    if year < 100:
        year += 1900 if year > 68 else 2000
    return day_number(year, month, day + time) if 0 < month < 13 and 0 < day < 32 else None


def _parts(text: str, *, day_first: bool) -> tuple[int, int, int]:
    packed = _PACKED.match(text)
    numbers = [int(digits) for digits in (packed.groups() if packed else re.findall(r"\d+", text))]
    year = next((number for number in numbers if number > 99), None)
    month = next((k for k, name in enumerate(_MONTH_NAMES, 1) if name.search(text)), None)
    is_year_first = year == numbers[0]
    if year is not None:
        numbers.remove(year)
    else:  # Jan-24 is a month, and 24 Jan a day.
        year = numbers.pop() if len(numbers) > 1 or text[0].isalpha() else 2000
    if month or len(numbers) == 1:
        month = month or numbers.pop()
        return year, month, numbers[0] if numbers else 1
    first, second = numbers
    return (year, second, first) if day_first and not is_year_first else (year, first, second)


def is_day_first(cells: Sequence[str]) -> bool | None:
    """Whether 01/02/2024 is in February, going by these dates. None if they do not settle it."""
    spellings = list(dict.fromkeys(cells))
    doubtful = [cell for cell in spellings if re.search(r"(?<!\d)\d\d?([-/.]) ?\d\d?\1", cell)]
    if not doubtful or doubtful[0][:4].isdigit():
        return True
    readings = {way: [day_of(cell, day_first=way) for cell in doubtful] for way in (True, False)}
    failures = {way: days.count(None) for way, days in readings.items()}
    if failures[True] != failures[False]:
        return failures[True] < failures[False]
    if "." in doubtful[0].split()[0]:
        return True
    known = {way: [day for day in days if day is not None] for way, days in readings.items()}
    return next((way for way, days in known.items() if is_monotone(days)), None)


def is_monotone(values: Sequence[float]) -> bool:
    return all(a <= b for a, b in pairwise(values)) or all(a >= b for a, b in pairwise(values))
