"""A tiny book whose sims use every control of the kit, and say what they were given."""

ECHO = r"""
import sys, time
from pycore.sim import *

AXIS = Axis("x", 0, 10)


@stage
def slow(seconds):
    start = time.perf_counter()
    while (spent := time.perf_counter() - start) < seconds:
        yield spent / seconds


@sim(
    "Echo",
    caption="Says what it is given.",
    controls=[
        Slider("a", "A", 0, 10, 2, step=1, play=True, landmarks={"seven": 7}),
        Slider("rate", "Rate", 0.01, 100, 1, log=True),
        Menu("mode", "Mode", {"plain": "Plain", "loud": "Loud", "slow": "Slow"}),
        Toggle("flag", "Flag"),
        MultiSelect("tags", "Tags", {"p": "P", "q": "Q"}),
        NewSample(),
        Draggable("points", "Points", [(1, 1)], (0, 10), (0, 10)),
    ],
    presets={"Loud nine": {"a": 9, "mode": "loud"}},
    precompute=["flag"],
)
def view(a, rate, mode, flag, tags, seed, points):
    if mode == "slow" and sys.platform == "emscripten":
        yield from slow(600)
    if seed == 13:
        raise ValueError("unlucky")
    x, y = points[0]
    marks = [
        Line([0, 10], [0, a], label="<b>ramp</b>"),
        Rule(x=a, color="accent", drags="a"),
        Handle(x=x, y=y, label="Dot", point=("points", 0)),
    ]
    return View(
        [
            Chart(AXIS, Axis("y", 0, 10), marks, width="half"),
            Bars(["<b>ramp</b>", "=other"], [Series("size", [a, 0])], AXIS, width="half"),
            Equation(r"a^2 = \live{square}", {"square": a * a}),
            Sentence(f"a={a:g} rate={rate:g} {mode} flag={flag} tags={''.join(tags)}. "
                     f"seed={seed} at={x:g},{y:g};"),
        ],
        exports=[Export("Script", "a.py", lambda: f"print({a})")],
    )
"""

LINES = """
from pycore.sim import *


@sim("Lines", caption="Picks a line.", controls=[Upload("file", "File", 1), Menu("line", "Line")])
def view(file, line):
    if not file:
        return View([Note("Bring a file.")])
    menu = Menu("line", "Line", {text: text for text in file.splitlines()})
    return View([Sentence(f"Picked {line or menu.default}.")], controls=[menu])
"""

FILES = {
    "sims/echo.py": ECHO,
    "sims/lines.py": LINES,
    "chapters/01-first.md": "# First\n\n!!! sim echo\n\n[Try four](sim:echo?a=4&flag=1).\n",
}
