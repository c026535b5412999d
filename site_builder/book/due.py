"""A due date, as an author types it."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo, available_timezones

from site_builder.core.strings import active, say


def read_due(text: str) -> datetime | None:
    """With no time it is the end of the day. None, unless it can mean only one moment."""
    from dateutil.parser import parse

    *words, last = text.split() or [""]
    has_zone = "/" in last and last in available_timezones()
    moment = " ".join(words) if has_zone else text
    is_year_first = re.match(r"\s*\d{4}\b", moment)
    has_time = re.search(r"\d:\d|\d\s*[ap]\.?m\b", moment, re.I)
    # Two defaults show up a missing year or month, and two orders a date such as 03/04/2027.
    trials = [(datetime(2001, 1, 1), False), (datetime(2002, 2, 2), not is_year_first)]
    try:
        found = {
            parse(moment, default=default, dayfirst=order, tzinfos=_zone)
            for default, order in trials
        }
    except (ValueError, OverflowError):
        return None
    if len(found) > 1:
        return None
    due: datetime = found.pop()
    due = due if has_time else due.replace(hour=23, minute=59)
    return due.replace(tzinfo=ZoneInfo(last)) if has_zone else due


def _zone(name: str | None, offset: int | None) -> int | None:
    """A name such as IST stands for several zones."""
    if name and offset is None:
        raise ValueError(name)
    return offset


def due_in_words(due: datetime) -> str:
    from babel.dates import format_datetime, get_timezone_location

    locale = active().locale.replace("-", "_")
    date = format_datetime(due.replace(tzinfo=None), say("format.date"), locale=locale)
    if isinstance(due.tzinfo, ZoneInfo):
        city = due.tzinfo.key.rpartition("/")[2].replace("_", " ")
        if not locale.startswith("en"):  # in English, the author has typed its name
            city = get_timezone_location(due.tzinfo, locale, return_city=True)
        return say("format.date_in_city", date=date, city=city)
    offset = f"{due:%z}".replace("+0000", "")
    return f"{date} (UTC{offset})" if due.tzinfo else date
