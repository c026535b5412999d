"""Judges one answer against one version of its question."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from site_builder.chapters.exercises.asked import Asked
from site_builder.core import engine
from site_builder.core.strings import say, say_html, say_in_english
from site_builder.course.homework.hand_ins import Entry
from site_builder.course.homework.programs import Outcome
from site_builder.markup.math.typeset import plain_text

# Tests share a Python with the code that they test, so code that reaches for it could fool them.
_MEDDLES = re.compile(
    r"\b(?:js|pyodide|pycore\.browser|_getframe|builtins|sys\.modules|__eq__|gc|inspect|ctypes)\b"
)


@dataclass(frozen=True)
class Verdict:
    share: float | None  # of the points; none if only a person can say
    note: str = ""  # for the lecturer
    feedback: str = ""  # for the student, as HTML
    # For the report: what each mistake has in common with others like it, and its HTML.
    mistakes: Sequence[tuple[str, str]] = ()
    failures: Sequence[str] = ()  # they quote the hidden tests
    is_suggestion: bool = False  # whether a person must confirm the share


def judge_number(entry: Entry, asked: Asked, is_own: bool) -> Verdict:
    """If each student has numbers of their own, two who give one wrong number share nothing."""
    usual = [[value, tolerance] for value, tolerance, _ in asked.wrong]
    question = plain_text(asked.question)
    judged = engine.call("marking", "judgeNumber", entry.answer, question, asked.answer, usual)
    if not judged:
        return Verdict(None, "cannot be read as a number")
    if judged["doubt"]:
        return Verdict(None, judged["doubt"])
    if judged["isRight"]:
        return Verdict(1)
    if judged["usual"] >= 0:
        message = asked.wrong[judged["usual"]][2]
        message_of = message if is_own else f"<p>{asked.wrong[judged['usual']][0]:.6g}</p>{message}"
        return Verdict(0, "", message, [(f"usual {judged['usual']}", message_of)])
    remark = judged["remark"] and f"<p>{escape(judged['remark'])}</p>"
    typed = entry.answer.strip()
    words = (remark or "Another number") if is_own else escape(typed)
    return Verdict(0, "", remark, [(words, words)])


def ticked_in(entry: Entry, asked: Asked) -> list[int] | None:
    """The options' places in this version. None if it lacks one of them."""
    then, now = (each.partition(".")[2].split("-") for each in (entry.asked, asked.fingerprint))
    then = then if "." in entry.asked else now
    places = {str(at): now.index(option) for at, option in enumerate(then) if option in now}
    ticks = entry.answer.split()
    return sorted({places[tick] for tick in ticks}) if places.keys() >= set(ticks) else None


def judge_ticks(entry: Entry, asked: Asked) -> Verdict:
    ticked = ticked_in(entry, asked)
    if ticked is None:
        return Verdict(None, "has a tick on an option that is not there")
    # With some numbers, two options may read alike.
    right = {words for words, is_right, _ in asked.options if is_right}
    chosen = [asked.options[at] for at in ticked]
    if {words for words, _, _ in chosen} == right:
        return Verdict(1)
    mistaken = [reason for words, _, reason in chosen if words not in right]
    more = "" if mistaken else f"<p>{say_html('exercise.more_to_choose')}</p>"
    words = "; ".join(words for words, _, _ in chosen)
    return Verdict(0, "", "".join(mistaken) + more, [(str(ticked), words)])


def judge_program(entry: Entry, outcome: Outcome) -> Verdict:
    if not outcome.failures or (outcome.error and all(outcome.failures)):
        error = outcome.error or say_in_english("program.no_tests_reached")
        told = outcome.error_for_student or say("program.no_tests_reached")
        words = f"<p>{say_html('program.sentence', clause=escape(told[:1].upper() + told[1:]))}</p>"
        share = 0 if outcome.is_certain else None
        return Verdict(share, error, words, [(error.partition(":")[0], words)])
    failed = [(at, why) for at, why in enumerate(outcome.failures, 1) if why]
    passed, count = len(outcome.failures) - len(failed), len(outcome.failures)
    tally = f"passes {passed} of {count} tests"
    slow = (
        f"; {say_in_english('program.too_long', seconds=outcome.exceeded)}"
        if outcome.exceeded
        else ""
    )
    note = f"it {tally}{slow}" if failed else ""
    if passed and _MEDDLES.search(entry.answer):
        note = f"it {tally}, but could be fooling them, so read it"
    if outcome.error:  # as when a right function is followed by a call of input()
        note = f"{outcome.error}, but what it had defined by then {tally}"
    mistakes = [(str(at), f"Fails test {at}: <code>{escape(why)}</code>") for at, why in failed]
    key = "program.passes_but_slow" if outcome.exceeded else "program.passes"
    feedback = f"<p>{say_html(key, passed=passed, count=count, seconds=outcome.exceeded)}</p>"
    failures = [why for _, why in failed]
    return Verdict(passed / count, note, feedback, mistakes, failures, bool(outcome.error))
