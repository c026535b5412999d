"""Of a withheld chapter, only what is known to be the question is published."""

import io
import shutil
import textwrap
import zipfile
from pathlib import Path

import pytest
from support.tiny import LINE_SIM

FAILING = Path(__file__).parent / "failing_books"
SETTINGS = {"book.toml": 'title = "T"\nwithhold = ["hw"]'}


def exercise(body):
    return SETTINGS | {
        "chapters/hw.md": f"# HW\n\n!!! exercise a\n{textwrap.indent(body, '    ')}\n"
    }


def failing_book(tiny, name):
    shutil.copytree(FAILING / name, tiny.root, dirs_exist_ok=True)
    return tiny


def files_for_python(built):
    site = built.build.site
    return zipfile.ZipFile(io.BytesIO(site.read(site.names["book.zip"]))).namelist()


@pytest.mark.slow
def test_a_hidden_file_is_not_published_for_a_public_ones_name(tiny):
    data = [
        name for name in files_for_python(failing_book(tiny, "hidden-file").make()) if "/" in name
    ]
    assert data == ["data/energy.csv", "data/prices.csv"]


def test_a_sim_in_a_solution_is_not_published(tiny):
    built = failing_book(tiny, "solution-sim").make()
    assert not [
        name for name in [*built.build.site.files, *files_for_python(built)] if "worked" in name
    ]


def test_nor_is_one_that_a_solution_only_calls(tiny):
    files = exercise('Q?\n\nSolution: \\py{sim("line").facts["top"]}') | {"sims/line.py": LINE_SIM}
    assert not tiny.make(files).sims


def test_each_other_spelling_of_a_solution_stops_the_build(tiny):
    lines = [each.split(":")[1] for each in failing_book(tiny, "other-spellings").mistakes()]
    assert sorted(set(lines), key=int) == ["8", "16", "20"]


def test_a_paired_notebook_stops_the_build(tiny):
    [mistake] = failing_book(tiny, "paired-notebook").mistakes()
    assert mistake.startswith("hw.md:3: this would publish hw.ipynb")


@pytest.mark.parametrize(
    "secret",
    [
        *("**Solution:** it is 4", "**Solution**: 4", "*Answer.* Four", "__Model answer__\nFour"),
        *("> Solution: 4", "- solution: 4", "### Solution\n\nFour", "Solution. Four", "Ans: 4"),
        *("Solution - four", "<b>Answer:</b> 4", "Well? Answer: 4", "It is \\py{answer}."),
        *(
            '??? tip "Stuck?"\n    Four',
            '!!! success "Answer"\n    Four',
            "> [!NOTE] Solution\n> 4",
        ),
        "<details><summary>Show</summary>\n\nFour\n\n</details>",
        *("```python hidden tests\nassert 4\n```", "```python run\n### BEGIN SOLUTION\n4\n```"),
        *("1. First\n   - [x] Four\n   - [ ] Five", "Lösung: vier", "| Q | Answer: 4 |\n|--|--|"),
        *("Solution (sketch): 4", "Rubric (3 points):\n- Four", "Explanation: 4", "*Proof.* Four"),
    ],
)
def test_what_looks_like_an_answer_stops_the_build(tiny, secret):
    mistakes = tiny.mistakes(exercise(f"Q?\n\n{secret}\n\nAnswer: 4"))
    assert any("students would see" in each for each in mistakes)


@pytest.mark.parametrize(
    "body",
    [
        "Q?\n\nAnswer: 4\n\nBecause two and two make four.",
        "Q?\n\n- [x] Four\n- [ ] Five\n\nThe first, by counting.",
        "Q?\n\n- [x] Four\n\n  By counting.\n- [ ] Five",
    ],
)
def test_so_does_text_that_comes_after_the_answer(tiny, body):
    assert "students would see" in tiny.mistakes(exercise(body))[0]


def test_a_sheet_that_is_not_yet_due_must_be_withheld(tiny):
    [mistake] = tiny.mistakes({"chapters/hw.md": "---\ndue: 2099-02-14\n---\n# HW"})
    assert 'add "hw" to withhold' in mistake


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("(5 points) Q?\n\nAnswer: 4", "write Points: 5"),
        ("Q?\n\nAnswer: True", "- [x] True"),
        *((f"Q?\n\nAnswer: {one}", "no unit") for one in ("4%", "4 ± 1", "4 km", "40,320")),
    ],
)
def test_a_slip_in_points_or_an_answer_is_named(tiny, body, words):
    assert words in tiny.mistakes(exercise(body))[0]


def test_points_may_have_a_unit(tiny):
    assert "3 points" in tiny.make(exercise("Q?\n\nPoints: 3 pts\nAnswer: 4")).chapters[-1].body


@pytest.mark.parametrize(
    "after", ["Hence it is four.", "Solution: four", "## Solutions\n\n1. Four"]
)
def test_and_an_answer_outside_its_exercise(tiny, after):
    files = exercise("Q?\n\nAnswer: 4")
    files["chapters/hw.md"] += f"\n{after}\n"
    assert "looks like an answer" in tiny.mistakes(files)[0]


@pytest.mark.parametrize(
    "question",
    [
        "Draw the solution path. Explain your\nanswer. Is the lasso's\n*solution* unique?",
        "Solution paths are piecewise linear. Answer in km/h.",
        "Points: (1, 2) and (3, 4). What is the slope?",
        "!!! hint\n    Count.\n\n<!-- Answer: 4 -->\n\n```python build\n# Solution: by hand\n```",
        "Fill it in. Your answer: a number.",
    ],
)
def test_an_honest_question_builds(tiny, question):
    assert "Answer: 4" not in tiny.make(exercise(f"{question}\n\nAnswer: 4")).chapters[1].body


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("hw-solutions.pdf", ""),
        ("start.py", "### BEGIN SOLUTION"),
        ("../homework-keys/hw/a.json", ""),
    ],
)
def test_a_link_to_a_file_of_answers_stops_the_build(tiny, name, text):
    files = exercise(f"See [this]({name}).\n\nAnswer: 4") | {f"chapters/{name}": text}
    assert "may hold withheld answers" in tiny.mistakes(files)[0]


@pytest.mark.parametrize(
    ("solution", "cause"),
    [
        *(
            (r"\py{nothing}", "NameError"),
            (r"$\frac{1$", "bad formula"),
            (r"\claim{1 > 2}", "false"),
        ),
        *((r"\ref{eq:none}", "unknown label"), ("![x](gone.png)", "does not exist")),
    ],
)
def test_a_mistake_in_a_withheld_solution_fails_the_build(tiny, solution, cause):
    [mistake] = tiny.mistakes(exercise(f"Q?\n\nAnswer: 4\nSolution: {solution}"))
    assert mistake.startswith("hw.md:7:")
    assert cause in mistake


def test_what_is_withheld_leaves_no_trace_on_any_page(tiny):
    def site(answer, solution):
        text = f"Q?\n\nAnswer: {answer}\nWrong: 9 -> {solution}\nSolution: {solution}"
        files = exercise(text) | {"refs.bib": "@book{k, title={T}, author={A}, year={2000}}"}
        files["book.toml"] += '\nbibliography = "refs.bib"'
        files["chapters/hw.md"] += "\n$$x \\label{eq:x}$$\n\n[^n]: A note\n"
        made = tiny.make(files).build.site
        return {name: made.read(name) for name in made.files if not name.startswith("runtime/")}

    assert site(4, "None.") == site(5, "$$y \\tag{*}$$ By [@k],[^n] and \\eqref{eq:x}.")


def test_a_generator_with_no_seed_stops_the_build(tiny):
    given = "Given: import numpy as np; n = int(np.random.default_rng().integers(9))"
    assert "give it a seed" in tiny.mistakes(exercise(f"{given}\n\n\\py{{n}}?\n\nAnswer: n"))[0]
