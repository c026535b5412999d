"""What one cell can be, apart from a number: missing, a date, or words."""

import re
import unicodedata

_NOTHING = r"na n/a n.a. n.a #n/a #na #nv <na> nan -nan nat null (null) \n ?"
_ERRORS = "#div/0! #value! #ref! #num! #name? #null!"
_GAPS = "- -- --- – — . .. ... … * none nil missing unknown n/d n.d. nd k.a. tbd (blank) undefined"
_YES, _NO = "yes y true t 1", "no n false f 0"

INFINITIES = frozenset(["inf", "+inf", "-inf", "infinity", "+infinity", "-infinity", "∞", "-∞"])

MISSING = frozenset(["", *_NOTHING.split(), *_ERRORS.split()])
"""In any column, in any letter case."""

NO_NUMBER = MISSING | {*_GAPS.split(), *INFINITIES, "not available"}
"""Among numbers and dates only: in a column of words, "None" or "-" may well be a category."""

MONTHS = (
    *("jan|ene|gen", "f[eé][bv]", "m[aä]r|mrz", "a[pbv]r", "ma[yig]|mei", "jun|juin|giu"),
    *("jul|juil|lug", "aug|ago|ao[uû]", "se[pt]", "o[ckt]t|out", "nov", "d[eéi][cz]"),
)
_MONTH = rf"(?:{'|'.join(MONTHS)})[a-zéû]{{0,6}}\.?"
_DAY = r"(?:[0-2]?\d|3[01])"
_NTH = rf"{_DAY}(?:st|nd|rd|th|\.)?"
_YEAR = r"(?:[12]\d{3}|\d\d)"
_TIME = r"\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]\.?m\.?)?(?: ?(?:z|[a-z]{3,4}))?"
_ZONE = r"(?: ?[+-]\d\d(?::?\d\d)?)?"
_DATES = (
    rf"[12]\d{{3}}([-/.]) ?[01]?\d\1 ?{_DAY}\.?",
    rf"{_DAY}([-/.]) ?{_DAY}\2 ?{_YEAR}",
    rf"{_NTH}[- /]?{_MONTH}(?:,?[- /]?{_YEAR})?",
    rf"{_MONTH}[- /]{_NTH}(?:,?[- /]{_YEAR})?",
    rf"{_MONTH}[- /]{_YEAR}|[12]\d{{3}}[- /]{_MONTH}(?:[- /]{_DAY})?",
    r"[12]\d{3}[-/](?:0\d|1[0-2])|(?:0?\d|1[0-2])/[12]\d{3}",
    r"[12]\d{3}[- ]?(?:q[1-4]|w\d\d)|q[1-4][- /][12]\d{3}",
    r"[12]\d{3}[年년] ?\d\d?[月월] ?\d\d?[日일]|[12]\d{7}t\d{4,6}z?",
)
WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_DATE = re.compile(
    rf"{WEEKDAY}(?:{'|'.join(_DATES)})(?:(?:t|,? |,? at ){_TIME}{_ZONE})?|{_TIME}{_ZONE}"
)


def tidy(cell: str) -> str:
    """Without stray spaces or invisible marks, and with accents in one form."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell).replace("\u200b", "").replace("\ufeff", "")
    return " ".join(cell.split())


def folded(cell: str) -> str:
    """What the spellings of one category have in common."""
    return unicodedata.normalize("NFKC", cell).casefold().rstrip(".")


def yes_or_no(cell: str) -> bool | None:
    word = folded(cell)
    return True if word in _YES.split() else False if word in _NO.split() else None


def is_date(cell: str) -> bool:
    """Whether a tidy cell is a date or a time. `dates.py` works out which."""
    return bool(_DATE.fullmatch(cell.lower()))
