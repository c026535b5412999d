"""Each mistake is reported with its file, its line and a likely fix."""

import pytest
from support.books import shrinkage, write_files
from support.tiny import FIRST, LINE_SIM, SVG

REMOTE = "would be fetched from another host; save a copy"
BAD_EQUATION = "from pycore.sim import *\nshow(Equation('{'))"

# The text starts on line 3.
CASES = [
    ("a\n$\\alpa$", 4, r"bad formula '\alpa': Undefined control sequence: \alpa; check its spell"),
    ("$$\na\n+ b^1^2\n$$", 5, "Double superscript; group one of the scripts in braces"),
    ("$95% x$", 3, r"% starts a comment; write \% for a percent sign"),
    ("so $\\frac{a}{b$ here", 3, "check that the braces pair up"),
    ("$\\href{https://a.org}{b}$", 3, r"\href is not allowed in a formula"),
    ("a $\\alpha and b", 3, "this formula is never closed; end it with $"),
    ("a\nWhen $x^2 is small", 4, "this formula is never closed; end it with $"),
    ("When $x_i is small and $y$ is not", 3, "this formula is never closed; end it with $"),
    ("When $n = 3 it fails", 3, "this formula is never closed; end it with $"),
    ("When x^2$ is small", 3, "this formula is never opened; start it with $"),
    ("$\\newcommand{\\a}[1][b]{#1}$", 3, "a macro's argument cannot be optional"),
    ("$$\nx\n\nThen some more words.\n\n$$\ny\n$$", 3, "formula is never closed; end it with $$"),
    ("- a\n\n  ```python\n  x", 5, "this code block is never closed; end it with ```"),
    ("<div>\n\na", 3, "this <div> is never closed; end it with </div>"),
    ("a \\py{1 + 1", 3, r"this \py{ is never closed; end it with }"),
    ("!!! nte\n    a", 3, "unknown block 'nte'; did you mean 'note'?"),
    ("!!! note\na", 3, "this note is empty; indent its body by four spaces"),
    (":::tip\na\n:::", 3, "unknown block ':::tip'; write '!!! tip'"),
    ("```python biuld\n```", 3, "unknown kind of Python block 'biuld'; did you mean 'build'?"),
    ("!!! sim lien", 3, "unknown sim 'lien'; did you mean 'line'?"),
    ("[a](sim:line?slop=1)", 3, "this link to the sim 'line' sets slop=1"),
    ("[a](sim:line?slope=99)", 3, "this link to the sim 'line' sets slope=99"),
    ("$$a \\label{eq:a}$$\n\\eqref{eq:b}", 4, "unknown label 'eq:b'; did you mean 'eq:a'?"),
    ("$$a \\label{x}$$\n$$b \\label{x}$$", 4, "'x' is already used at 01-first.md:3; rename one"),
    ("$a \\label{x}$", 3, r"only a display formula can have a \label"),
    ("a\n[b](first.md)", 4, "the link 'first.md' does not exist; did you mean '01-first.md'?"),
    ("[b](#frist)", 3, "there is no anchor '#frist' in 01-first.md; did you mean '#first'?"),
    ("[b][c]\n\n[c]: gone.md", 5, "the link 'gone.md' does not exist"),
    ("[some words][c]", 3, "the link [c] is not defined; add a line '[c]: ADDRESS'"),
    ("[b](www.a.org)", 3, "start it with https://"),
    ("[b](../../secret.txt)", 3, "is outside the book's folder; move it inside"),
    ("a[^b]", 3, "the footnote [^b] is not defined; add a line '[^b]: its text'"),
    ("![a](a.svg)", 3, "the image 'a.svg' does not exist; did you mean '../images/a.svg'?"),
    ("![a](https://example.org/a.png)", 3, REMOTE),
    ("<img alt='a' srcset='../images/a.svg 1x, //example.org/a.png 2x'>", 3, REMOTE),
    ('<div>\n<iframe src="https://example.org"></iframe></div>', 4, REMOTE),
    ("<script src=https://example.org/a.js></script>", 3, REMOTE),
    ('<p style="background: url(https://example.org/a.png)">a</p>', 3, REMOTE),
    ("<style>\n@import 'https://example.org/a.css';\n</style>", 4, REMOTE),
    (
        "| a | b |\n|---|---|\n| 1 | 2 | 3 |",
        5,
        "this row has 3 cells, but the table's header has 2",
    ),
    ("a\nb \\py{1 / 0}", 4, "the value '1 / 0' failed with ZeroDivisionError: division by zero"),
    (f"```python build\n{BAD_EQUATION}\n```", 3, "an equation cannot be typeset"),
    (f"```python run\n{BAD_EQUATION}\n```", 3, "an equation cannot be typeset"),
    ("\\py{float('nan'):.1f}", 3, "the value is nan"),
    ("```python build\ntotal = 1\n```\n\\py{totl}", 6, "is not defined; did you mean 'total'?"),
    ("```python build\na = 1\nb = (\n```\n\\py{a} \\py{b}", 5, "this code failed with SyntaxError"),
    ("```python build\nraise SystemExit(0)\n```", 4, "this code failed with SystemExit"),
    ("```python build\nfrom numpy import float64 as f\n```\n\\claim{f(3) < 2}", 6, "f(3) is 3.0;"),
    (
        "```python build\na = 3\n```\n\\claim{a < 2}",
        6,
        "false claim: a < 2 does not hold, where a is 3; correct the text or the claim",
    ),
]


@pytest.mark.parametrize(("source", "line", "words"), CASES)
def test_a_mistake_in_a_chapter(tiny, source, line, words):
    write_files(
        tiny.root, {"images/a.svg": SVG} | ({"sims/line.py": LINE_SIM} if "sim" in source else {})
    )
    [message] = tiny.mistakes(source)
    assert message.startswith(f"01-first.md:{line}: ")
    assert words in message


@pytest.mark.parametrize(
    ("files", "start"),
    [
        (
            {"book.toml": 'title = "T"\nauthor = "A"'},
            "book.toml:2: unknown setting 'author'; did you mean 'authors'?",
        ),
        ({"book.toml": 'title = "T"\naccent = 3'}, "book.toml:2: 'accent' cannot be 3; write"),
        ({"book.toml": "\ntitle = T\n"}, "book.toml:2: this is not valid TOML"),
        ({"book.toml": 'title = "T"\naccent = "bleu"'}, "book.toml:2: 'accent' cannot be 'bleu'"),
        (
            {"book.toml": 'title = "T"\n[macros]\nid = "\\\\text{id}"\naccent = "red"'},
            "book.toml:4: 'accent' is a setting, not a macro; move it above [macros]",
        ),
        (
            {"book.toml": 'title = "T"\n[macros]\nT = "^\\top"'},
            "book.toml:3: the macro 'T' loses a backslash; use single quotes",
        ),
        ({"chapters/part/02-b.md": "# B"}, "02-b.md:1: a chapter cannot be in a subfolder"),
        ({"book.toml": ""}, "book.toml:1: the book has no title"),
        (
            {"book.toml": 'title = "T"\ncss = "a.css"'},
            "book.toml:2: the style sheet 'a.css' does not",
        ),
        (
            {"book.toml": 'title = "T"\ncss = "a.css"', "a.css": "\n@import url(//example.org/f);"},
            "a.css:2: the file '//example.org/f' would be fetched from another host",
        ),
        (
            {FIRST: "---\napendix: true\n---\n# A"},
            "01-first.md:2: unknown setting 'apendix'; did you",
        ),
        ({FIRST: b"# A\n\ncaf\xe9"}, "01-first.md:3: this file is not UTF-8 text"),
        ({"chapters/02-first.md": "# A"}, "02-first.md:1: this and 01-first.md would both be"),
        (
            {"data/a.csv.py": "\n1 / 0"},
            "a.csv.py:2: this data loader failed with ZeroDivisionError",
        ),
    ],
)
def test_a_mistake_elsewhere(tiny, files, start):
    [message] = tiny.mistakes(files)
    assert message.startswith(start)


def test_the_command_lists_every_mistake_each_time_and_writes_nothing(tiny):
    files = {
        "book.toml": 'title = "T"\ncolour = "red"',
        FIRST: "# A\n$\\bad$\n[a](b.md)\n```python build\nassert 1 > 2\nassert 2 > 3\n```",
        "chapters/02-b.md": "---\ndescription: B\n---\n\\ref{c}",
    }
    write_files(tiny.root, files)
    for _ in ("cold", "cached"):
        done = shrinkage("build", cwd=tiny.root)
        *problems, summary = done.stderr.splitlines()
        places = [f"{FIRST}:{line}" for line in (2, 3, 5, 6)]
        assert [each.split(": ")[0] for each in problems] == [
            "book.toml:2",
            *places,
            "chapters/02-b.md:4",
        ]
        assert (done.returncode, summary) == (1, "6 problems found; nothing was written.")
    assert not (tiny.root / "build/site").exists()


def test_a_folder_that_is_no_book(tmp_path):
    done = shrinkage("build", tmp_path / "nowhere", cwd=tmp_path)
    assert done.returncode == 1
    assert done.stderr.startswith("nowhere/book.toml:1: there is no book.toml here; create it")
