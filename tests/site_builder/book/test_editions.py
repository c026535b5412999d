"""A book that takes chapters of another."""

import re

import pytest
from support.books import shrinkage, write_files
from support.tiny import LINE_SIM, SVG

from site_builder.markup.math.typeset import plain_text

SOURCE = {
    "book.toml": 'title = "Full"\nauthors = ["A. Writer"]\nid = "full"\n[macros]\nR = "r"',
    "index.md": "The full book's welcome.",
    "chapters/01-one.md": """\
        # One $x$
        ## Start {#sec:start}
        $$a \\label{eq:a}$$
        !!! sim other
        ```python build
        raise SystemExit("not to be run")
        ```
        """,
    "chapters/02-two.md": """\
        # Two
        ```python build
        from lib.n import N
        ```
        $\\R$ \\py{N} \\py{open("data/n.txt").read()} ![a](../a.svg)

        !!! sim line

        Chapter \\ref{ch:one} says so, as do Section \\ref{sec:start}, \\eqref{eq:a} and
        [this](01-one.md#start). See Figure \\ref{fig:other}, and Chapter \\ref{ch:three}.
        """,
    "chapters/03-three.md": "# Three\n\n[Back](02-two.md)",
    "sims/line.py": LINE_SIM,
    "sims/other.py": "import lib.private\n" + LINE_SIM,
    "lib/__init__.py": "",
    "lib/n.py": "N = 1",
    "lib/private.py": "",
    "data/n.txt.py": "print(1)",
    "a.svg": SVG,
}
SETTINGS = 'title = "Course"\nextends = "../full"\nchapters = ["three", "first", "two"]'


@pytest.fixture
def edition(tiny):
    write_files(tiny.root.parent / "full", SOURCE)
    write_files(tiny.root, {"book.toml": SETTINGS})
    return tiny


def last_paragraph(edition):
    return re.findall(r"<p>Chapter.*|<p><a class=\"left.*", edition.made.chapters[2].body, re.S)[0]


def test_chosen_chapters_are_renumbered_and_only_theirs_ships(edition):
    built = edition.make()
    titles = [(each.source.number, each.title) for each in built.chapters]
    assert titles == [("1", "Three"), ("2", "First"), ("3", "Two")]
    assert list(built.sims) == ["line"]
    assert built.build.code.published == {"sims/line.py"}
    assert not [path for path in built.build.site.files if re.search(r"\b(one|other)\b", path)]
    assert "Figure 3.1" in built.chapters[2].body
    assert "Adapted from Full, by A. Writer." in plain_text(edition.page("index.html"))
    assert "welcome" not in edition.page("index.html")
    assert built.build.book.id != "full"


def test_a_reference_to_what_is_left_out_reads_as_a_sentence(edition):
    edition.make()
    assert plain_text(last_paragraph(edition)) == (
        "The chapter “One x” says so, as do the section “Start”, an equation in “One x” and this."
        " See a figure in “One x”, and Chapter 1."
    )
    assert re.findall('href="(.*?)"', last_paragraph(edition)) == ["../chapters/three.html#three"]
    edition.make({"../full/book.toml": 'url = "https://a.org/b"\n' + SOURCE["book.toml"]})
    anchors = ["", "#sec:start", "#eq:a", "#start", "#fig:other"]
    assert re.findall('href="(https.*?)"', last_paragraph(edition)) == [
        f"https://a.org/b/chapters/one.html{anchor}" for anchor in anchors
    ]


def test_the_editions_own_files_win(edition):
    assert plain_text(edition.make().chapters[2].body).startswith("r 1 1 ")
    own = {
        "book.toml": SETTINGS + '\n[macros]\nR = "s"',
        "lib/n.py": "from lib.mine import N",
        "lib/mine.py": "N = 2",
        "data/n.txt": "3",
        "a.svg": "<svg>own</svg>",
        "sims/line.py": LINE_SIM.replace("A line", "My line"),
        "chapters/9-three.md": "# Mine",
    }
    three, _, two = edition.make(own).chapters
    assert plain_text(two.body).startswith("s 2 3 ")
    assert (three.title, edition.made.sims["line"].title) == ("Mine", "My line")
    assert "own" in edition.page(re.search(r'<img[^>]* src="\.\./(.*?)"', two.body)[1])


def test_with_no_list_an_edition_has_every_chapter(edition):
    files = {"book.toml": 'title = "C"\nextends = "../full"', "chapters/one.md": "# Mine"}
    assert [each.title for each in edition.make(files).chapters] == [
        "First",
        "Mine",
        "Two",
        "Three",
    ]


@pytest.mark.parametrize(
    ("files", "start"),
    [
        (
            {"book.toml": SETTINGS.replace('"two"', '\n"tow"')},
            "book.toml:4: unknown chapter 'tow'; ",
        ),
        (
            {"book.toml": SETTINGS + '\nwithhold = ["frist"]'},
            "book.toml:4: unknown chapter 'frist'",
        ),
        ({"book.toml": SETTINGS.replace("first", "two")}, "book.toml:3: 'two' is listed twice"),
        (
            {"book.toml": SETTINGS.replace("full", "gone")},
            "book.toml:2: there is no book at '../gone'",
        ),
        (
            {"../full/book.toml": 'title = "F"\nextends = "../book"'},
            "book.toml:2: '../book' leads back",
        ),
    ],
)
def test_mistakes(edition, files, start):
    [message] = edition.mistakes(files)
    assert message.startswith(start)
    assert not edition.out.exists()


def test_new_starts_an_edition_that_builds(edition, tmp_path):
    write_files(tmp_path, {"full/chapters/01-one.md": "# One", "full/chapters/02-two.md": "# Two"})
    shrinkage("new", "courses/mine", "--from", "full", cwd=tmp_path, check=True)
    assert shrinkage("build", cwd=tmp_path / "courses/mine").stdout.startswith("Built 3 chapters")
    assert '# "three",' in (tmp_path / "courses/mine/book.toml").read_text()


def test_a_link_to_a_borrowed_chapter_outlasts_its_renumbering(edition):
    html = edition.make("[Two](07-two.md) and [one](09-one.md#start)").chapters[1].body
    assert '/two.html">Two</a>' in html and 'class="left-out"' in html
    assert "07-none.md" in edition.mistakes("[None](07-none.md)")[0]
