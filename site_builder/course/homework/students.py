"""Whose each hand-in is: by the platform and the roster, and only then by what was typed."""

import difflib
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from site_builder.core.cache import digest
from site_builder.course.homework.arrivals import Sender
from site_builder.course.homework.hand_ins import HandIn
from site_builder.course.homework.roster import Enrolled, Roster, letters_of, plain_id

_NEVER = datetime.min.replace(tzinfo=UTC)


@dataclass(eq=False)
class Student:
    name: str
    enrolled: Enrolled | None = None
    arrived: list[HandIn] = field(default_factory=list)
    counted: dict[str, HandIn] = field(default_factory=dict)  # by chapter
    notes: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # about whose work it is

    @property
    def sender(self) -> Sender | None:
        senders = (each.arrival.sender for each in [*self.counted.values(), *self.arrived])
        return next(filter(None, senders), None)

    @property
    def id(self) -> str:
        typed = (each.student for each in self.counted.values())
        return next(iter(self.enrolled.ids if self.enrolled else typed), "")


def students_of(hand_ins: Sequence[HandIn], roster: Roster | None) -> list[Student]:
    """All on the roster, in its order, and then the rest."""
    students: dict[object, Student] = {
        each: Student(each.name, each) for each in (roster.students if roster else ())
    }
    for hand_in in hand_ins:
        sender = hand_in.arrival.sender
        enrolled = _enrolled_for(hand_in, roster) if roster else None
        name = sender.name if sender else hand_in.student
        students.setdefault(enrolled or identity_of(hand_in), Student(name)).arrived.append(hand_in)
    for student in students.values():
        _choose_attempts(student)
        if roster and not student.enrolled:
            student.doubts.append(_why_unmatched(student.arrived[0], roster))
    _flag_borrowed_ids(list(students.values()), roster)
    others = [each for each in students.values() if not each.enrolled]
    others.sort(key=lambda each: (not each.name, each.name.casefold()))
    return [each for each in students.values() if each.enrolled] + others


def identity_of(hand_in: HandIn) -> str:
    """With no roster. A name is not enough, since two students may share it."""
    if sender := hand_in.arrival.sender:
        return f"{sender.platform} {sender.id}"
    if re.search(r"[\d@]", hand_in.student):
        return plain_id(hand_in.student)
    # With the moment in it, two files alike are one that was copied.
    return digest(hand_in.arrival.data, "" if hand_in.saved else hand_in.arrival.name)


def _enrolled_for(hand_in: HandIn, roster: Roster) -> Enrolled | None:
    sender = hand_in.arrival.sender
    if sender and sender.platform == roster.platform:
        found = [each for each in roster.students if each.platform_id == sender.id]
        return next((each for each in found if _may_be(sender, each, roster)), None)
    typed = roster.known_as(hand_in.student)
    if sender:
        named = [each for each in roster.students if _spelling(each.name) == _spelling(sender.name)]
        is_nameless = not any(re.fullmatch(r"[^\d@]+", each.name) for each in roster.students)
        found = named if len(named) == 1 else [one for one in typed if one in named or is_nameless]
    else:
        *folders, file = hand_in.arrival.path
        places = [roster.known_as(name) for name in [*folders[1:], file.rpartition(".")[0]]]
        found = next((each for each in places if len(each) == 1), typed)
    return found[0] if len(found) == 1 else None


def _spelling(name: str) -> list[str]:
    """Canvas runs the words of a name together, with the last one first."""
    return sorted(letters_of(name))


def _may_be(sender: Sender, enrolled: Enrolled, roster: Roster) -> bool:
    """Moodle numbers its participants afresh in each assignment, and its groups apart again."""
    is_blind = roster.rows[enrolled.row][0].startswith((sender.name, enrolled.name))
    # A zip that has been packed again may have lost the accents.
    first, second = (
        Counter(re.findall("[a-z]", unicodedata.normalize("NFC", name).lower()))
        for name in (sender.name, enrolled.name)
    )
    return sender.platform != "Moodle" or is_blind or first <= second or second <= first


def _why_unmatched(hand_in: HandIn, roster: Roster) -> str:
    if sender := hand_in.arrival.sender:
        return f"{sender.platform}'s number {sender.id} with this name is not on the roster"
    if len(roster.known_as(hand_in.student)) > 1:
        return "several students on the roster have this name"
    ids = {plain_id(each): one for one in roster.students for each in (*one.ids, one.name)}
    close = difflib.get_close_matches(plain_id(hand_in.student), ids, n=3, cutoff=0.75)
    names = " or ".join(dict.fromkeys(ids[each].name for each in close))
    return "this is not on the roster" + (names and f"; it may be {names}")


def _choose_attempts(student: Student) -> None:
    """Of several for one chapter, the one that was saved last counts."""
    sound = [each for each in student.arrived if not each.fault]
    for hand_in in sorted(sound, key=lambda each: each.saved or _NEVER):
        student.counted[hand_in.chapter] = hand_in
    for chapter, counted in student.counted.items():
        others = [each for each in sound if each.chapter == chapter]
        if any(each.entries != counted.entries for each in others):
            student.notes.append(
                f"Of {len(others)} hand-ins, the last counts: {counted.arrival.name}"
            )
    student.notes += (
        f"{each.arrival.name} was not marked: {each.fault}"
        for each in student.arrived
        if each.fault
    )


def _flag_borrowed_ids(students: list[Student], roster: Roster | None) -> None:
    typists: dict[str, list[Student]] = {}
    for student in students:
        for typed in {plain_id(each.student) for each in student.counted.values()} - {""}:
            typists.setdefault(typed, []).append(student)
    for student in students:
        for typed in dict.fromkeys(each.student for each in student.counted.values()):
            owners = roster.known_as(typed) if roster else []
            others = [each.name for each in typists.get(plain_id(typed), []) if each is not student]
            if owners and student.enrolled not in owners and (student.enrolled or student.sender):
                student.doubts.append(
                    f"the id typed in it, {typed}, is another student's: {owners[0].name}"
                )
            elif others and not owners and re.search(r"[\d@]", typed):
                student.doubts.append(
                    f"the id typed in it, {typed}, is also in the work of {others[0]}"
                )
            elif others and not (student.enrolled or student.sender):
                student.doubts.append("this name is on more than one hand-in")
