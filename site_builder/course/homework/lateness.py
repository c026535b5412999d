"""Whether a hand-in was late. The platform's record comes first, since it knows of extensions."""

import contextlib
import re
from datetime import datetime, timedelta

from dateutil.parser import parse

from site_builder.course.homework.hand_ins import HandIn
from site_builder.course.homework.roster import Enrolled, Roster

_THE_MINUTE_ITSELF = timedelta(seconds=60)


def lateness(
    hand_in: HandIn, due: datetime | None, enrolled: Enrolled | None, roster: Roster | None
) -> str:
    """In words, or nothing."""
    sender = hand_in.arrival.sender
    if sender and sender.platform == "Canvas":
        return "late, by Canvas's record" if sender.is_late else ""
    if roster and enrolled and roster.platform == "Moodle":
        status = roster.cell(enrolled, "status")
        if found := re.search(r"[^-]*\blate\b", status, re.I):
            return f"{found[0].strip()}, by Moodle's record"
        if "extension" in status.lower():
            return ""
        with contextlib.suppress(ValueError, OverflowError):
            written = roster.cell(enrolled, "last modified (submission)")
            return _compared(parse(written, ignoretz=True), due, "by Moodle's record")
        if status.lower().startswith("submitted"):
            return ""
    return _compared(hand_in.saved, due, "by the student's own clock") if hand_in.saved else ""


def _compared(moment: datetime, due: datetime | None, source: str) -> str:
    if not due:
        return ""
    if not (due.tzinfo and moment.tzinfo):
        moment, due = moment.replace(tzinfo=None), due.replace(tzinfo=None)
    return f"late ({moment:%Y-%m-%d %H:%M}), {source}" if moment >= due + _THE_MINUTE_ITSELF else ""
