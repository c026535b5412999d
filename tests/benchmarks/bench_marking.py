"""`shrinkage mark` on 300 students with three programs each, no two alike.

One question uses NumPy. A program in four is wrong, one in ten prints, and one in a hundred never
ends. For comparison, a sample of the same programs each get a newly started Python.
"""

import contextlib
import random
import subprocess
import tempfile
import time
from pathlib import Path

from support.books import SHRINKAGE, write_files
from support.cells import code_exercise
from support.classroom import Pupil, as_csv, moodle_worksheet, moodle_zip
from support.marking import hand_in

from site_builder.book.reader.python import ReaderPython
from site_builder.build import build_site

STUDENTS, SAMPLE = 300, 5
QUESTIONS = {
    "soft": (
        "def f(z, t):\n    return max(z - t, 0) + min(z + t, 0)",
        "assert f(7, 3) == 4\nassert f(1, 3) == 0\nassert f(-7, 3) == -4\nassert f(3, 3) == 0",
    ),
    "spread": (
        "import statistics\ndef f(x):\n    return statistics.pstdev(x) * 1",
        "assert f([1, 3]) == 1\nassert f([2]) == 0\nassert f(range(10_000)) > 2886",
    ),
    "ridge": (
        "import numpy as np\ndef f(X, y, a):\n"
        "    return np.linalg.solve(X.T @ X + a * np.eye(X.shape[1]), X.T @ y)",
        "import numpy as np\nX = np.random.default_rng(0).normal(size=(500, 40))\n"
        "assert close(f(X, X[:, 0], 0)[0], 1)\nassert 0 < f(X, X[:, 0], 500)[0] < 0.6",
    ),
}


def program(solution, generator):
    chance = generator.random()
    if chance < 0.01:
        solution = solution.replace("    return", "    while True: pass\n    return")
    elif chance < 0.26:
        solution += " + 1"
    elif chance < 0.36:
        solution += "\nfor n in range(1000): print(n)"
    return f"{solution}\n# {generator.random()}"


def seconds_for(work):
    started = time.monotonic()
    work()
    return time.monotonic() - started


def main(home):
    sheet = "".join(code_exercise(name, tests, code) for name, (code, tests) in QUESTIONS.items())
    files = {"book.toml": 'title = "T"\nwithhold = ["hw"]', "chapters/hw.md": f"# HW\n\n{sheet}"}
    built = build_site(write_files(home / "book", files), home / "site", quiet=True)
    generator, pupils = random.Random(0), [Pupil("A", "B", n) for n in range(STUDENTS)]
    for one in pupils:
        answers = {name: program(code, generator) for name, (code, _) in QUESTIONS.items()}
        one.files["hw.json"] = hand_in(built, one.id, answers)
    write_files(home, {"in.zip": moodle_zip(pupils), "in.csv": as_csv(moodle_worksheet(pupils))})
    command = [SHRINKAGE, "mark", "book", "in.zip", "--roster", "in.csv", "--gradebook", "out.csv"]
    command += ["--feedback", "feedback", "--report", "report.html"]

    def mark():
        subprocess.run(command, cwd=home, check=True, capture_output=True)

    def start_afresh():
        for code, tests in [*QUESTIONS.values()] * SAMPLE:
            arguments = {"code": code, "tests": tests}
            ReaderPython({}, {}).run("cells:run_cell", arguments, contextlib.nullcontext)

    first, again = seconds_for(mark), seconds_for(mark)
    afresh = seconds_for(start_afresh) / SAMPLE * STUDENTS / 2
    print(f"{STUDENTS} students: {first:.0f} s, and {again:.1f} s to mark again")
    print(f"A new Python for each, on two cores and with no endless program: {afresh:.0f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
