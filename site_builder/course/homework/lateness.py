"""Whether a hand-in was late. The platform's record comes first, since it knows of extensions."""

import contextlib
import re
from collections.abc import Callable
from datetime import datetime, timedelta

from dateutil.parser import parse

from site_builder.course.homework.hand_ins import HandIn
from site_builder.course.homework.roster import Enrolled, Roster

_THE_MINUTE_ITSELF = timedelta(seconds=60)


def lateness(
    hand_in: HandIn,
    due: datetime | None,
    enrolled: Enrolled | None,
    roster: Roster | None,
    say: Callable[..., str],
) -> str:
    """In the words of `say`, or nothing."""
    sender = hand_in.arrival.sender
    if sender and sender.platform == "Canvas":
        return say("late.by_canvas") if sender.is_late else ""
    if roster and enrolled and roster.platform == "Moodle":
        status = roster.cell(enrolled, "status")
        if found := re.search(r"[^-]*\blate\b", status, re.I):
            return say("late.by_moodle", status=found[0].strip())
        if "extension" in status.lower():
            return ""
        with contextlib.suppress(ValueError, OverflowError):
            written = roster.cell(enrolled, "last modified (submission)")
            moment = _if_late(parse(written, ignoretz=True), due)
            return moment and say("late.at_by_moodle", moment=moment)
        if status.lower().startswith("submitted"):
            return ""
    moment = _if_late(hand_in.saved, due) if hand_in.saved else ""
    return moment and say("late.at_by_own_clock", moment=moment)


def _if_late(moment: datetime, due: datetime | None) -> str:
    if not due:
        return ""
    if not (due.tzinfo and moment.tzinfo):
        moment, due = moment.replace(tzinfo=None), due.replace(tzinfo=None)
    return f"{moment:%Y-%m-%d %H:%M}" if moment >= due + _THE_MINUTE_ITSELF else ""
