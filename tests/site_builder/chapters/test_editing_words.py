"""An edit of words runs none of a chapter's code, and the site is that of a cold build."""

import os
import shutil

import pytest
from support.tiny import FIRST, LINE_SIM, examples_in

from site_builder.core.cache import KEPT_UNUSED_SECONDS, folder_beside

pytestmark = pytest.mark.slow

# The build does not count what code writes among its inputs.
COUNTED = "```python build\nopen('.runs', 'a').write('.')\nn = 3\n```\n"
CHAPTER = rf"""# First

WORDS

{COUNTED}
There are \py{{n}}\claim{{n > 2}}, and $x = \py{{sim('line', slope=2).facts['top']:.1f}}$.

```python show
#| fig-cap: A caption with WORDS
import matplotlib.pyplot as plt
print(n)
plt.plot([0, n])
```

```python show
#| error: true
import warnings
warnings.formatwarning('Old', UserWarning, (lambda: 0).__code__.co_filename, 1)
1 / 0
```

```python build
from pycore.sim import *
table(["a"], [[n]])
chart = Chart(Axis("x", 0, 1), Axis("y", 0, 4), [Line([0, 1], [0, n])])
show(chart)
```

!!! picture margin "WORDS"
    `chart`

    Still, with WORDS.

!!! picture
    `Slider("m", "m", 0, 2, 1, step=1), lambda m: Chart(chart.x, chart.y, [Line([0, 1], [0, m])])`

    It moves.

!!! exercise drawn "WORDS"
    Given: a = pick(2, 3, 4, 5); require(a != 3)

    WORDS, and what is \py{{a}} times \py{{n}}?

    Answer: a * n
    Wrong: a + n -> It is \py{{answer}}.
"""


def runs(tiny):
    return len((tiny.root / ".runs").read_text())


def assert_as_if_cold(tiny):
    warm = tiny.snapshot()
    shutil.rmtree(folder_beside(tiny.out.resolve()))
    tiny.build()
    assert tiny.snapshot() == warm


@pytest.mark.parametrize("settings", ["", 'withhold = ["first"]'])
def test_new_words_run_no_code_and_give_what_a_cold_build_gives(tiny, settings):
    text = "\n".join([CHAPTER, *(examples_in("exercises.md") if not settings else ())])
    tiny.build({FIRST: text, "sims/line.py": LINE_SIM, "book.toml": f'title = "T"\n{settings}'})
    longer = text.replace("WORDS\n\n", "WORDS\n\n## More\n\nAnd $more$.\n\n", 1)
    tiny.build({FIRST: longer.replace("WORDS", "Other words")})
    assert runs(tiny) == 1 and "A caption with Other words" in tiny.page("chapters/first.html")
    assert_as_if_cold(tiny)


PARTS = "!!! exercise e\n    (a) One?\n    Answer: 1\n{}\n    (b) Two?\n    Answer: 2\n{}\n"
SAID = "    Solution: It is \\py{answer}.\n"
GIVEN = "!!! exercise e\n    Given: n = 4\n\n    Why?\n\n    Solution: So."


@pytest.mark.parametrize(
    ("before", "after", "shown"),
    [
        (r"\py{n}", r"\py{n + 1}", ">4<"),
        (r"\py{n}", r"\py{n:.1f}", ">3.0<"),
        (r"\py{(n := 5)} \py{n}", r"\py{n} \py{(n := 5)}", ">3 5<"),
        (r"\py{n} \py{n}", r"\py{n}", ">3<"),
        (GIVEN + r" \py{n}!", GIVEN + "\n\n" + r"\py{n}!", ">3!<"),
        (PARTS.format(SAID, ""), PARTS.format("", SAID), "It is 2."),
    ],
)
def test_code_that_changes_or_moves_is_run_again(tiny, before, after, shown):
    tiny.make(f"{COUNTED}\n{before}")
    assert shown in tiny.body(f"{COUNTED}\n{after}") and runs(tiny) == 2


def test_new_words_with_new_data_run_the_code(tiny):
    tiny.make({FIRST: "# A\n\\py{open('n.txt').read()}", "n.txt": "7"})
    assert tiny.body({FIRST: "# A\nNow \\py{open('n.txt').read()}", "n.txt": "8"}) == "<p>Now 8</p>"


def test_a_false_claim_is_reported_at_its_new_line(tiny):
    (first,) = tiny.mistakes("\\claim{1 > 2}")
    (second,) = tiny.mistakes("Words.\n\n\\claim{1 > 2}")
    assert ":3: false claim" in first and ":5: false claim" in second


def test_a_mistake_in_the_words_is_mended_with_no_code_run(tiny):
    assert len(tiny.mistakes(COUNTED + r"\py{n} $\nonsense$")) == 1
    assert "3 mended" in tiny.body(COUNTED + r"\py{n} mended") and runs(tiny) == 1


def test_the_record_outlasts_days_of_builds_that_did_not_need_it(tiny):
    tiny.build(COUNTED)
    for file in folder_beside(tiny.out.resolve()).rglob("*.json"):
        os.utime(file, (0, file.stat().st_mtime - 2 * KEPT_UNUSED_SECONDS))
    tiny.build()
    tiny.build(COUNTED + "Words.")
    assert runs(tiny) == 1
