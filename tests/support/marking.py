"""Hand-ins made without a browser, and `shrinkage mark` run in this process."""

import contextlib
import gzip
import json
import re

from site_builder.core import engine
from site_builder.course.homework.command import Wanted, run_mark
from site_builder.course.homework.marking import Rules
from support.books import write_files
from support.classroom import rows_of


def shown_to(built, student):
    """Each part's name, with its fingerprint, its set, and the HTML of its whole exercise."""
    [sheet] = [each for each in built.chapters if each.source.withheld]
    for body in sheet.body.split('<div class="exercise" ')[1:]:
        name, chosen, count = re.search('data-exercise="(.*?)"', body)[1], 0, 1
        if file := re.search('data-sets="(.*?)"', body):
            bodies = json.loads(gzip.decompress(built.build.site.read(file[1])))
            count = len(bodies)
            chosen = engine.call("marking", "setFor", student, name, count)
            body = bodies[chosen - 1]
        names = [f"{name}/{letter}" for letter in re.findall('data-part="(.)"', body)] or [name]
        for part, asked in zip(names, re.findall('data-asked="(.*?)"', body), strict=True):
            yield part, {"asked": asked, "set": chosen, "of": count}, body


def hand_in(built, student, answers, saved="2031-02-14T12:00:00.000+01:00"):
    """An answer may be a function of the whole numbers that its exercise shows."""
    exercises = {}
    for name, entry, html in shown_to(built, student):
        answer = answers.get(name, "")
        if callable(answer):
            question = html.partition('class="exercise-question">')[2]
            answer = answer(*map(int, re.findall(r"\d+", re.sub("<.*?>", "", question))))
        exercises[name] = entry | {"answer": str(answer)}
    heading = {"format": "shrinkage-hand-in", "version": 2, "book": built.build.book.id}
    rest = {"chapter": "hw", "student": student, "saved": saved, "exercises": exercises}
    return json.dumps(heading | rest).encode()


def mark(tiny, files, roster=None, seconds=10, late_penalty=0, **wanted):
    """Writes the files into a folder, marks that, and gives the rows of the table."""
    home = tiny.root.parent
    write_files(home / "in", files)
    if roster:
        (home / "roster.csv").write_bytes(roster)
    options = dict.fromkeys(["out", "gradebook", "feedback", "report", "column"])
    options |= {"scale": False, "solutions": False} | wanted
    with contextlib.chdir(home):
        rules, roster_file = Rules(seconds, late_penalty), roster and home / "roster.csv"
        run_mark(tiny.root, tiny.out, [home / "in"], roster_file, rules, Wanted(**options))
    return rows_of(home / (options["out"] or "marks.csv"))
