"""BibTeX as people keep it, and the less usual ways to cite it."""

from pathlib import Path

import pytest
from support.tiny import FIRST

from site_builder.markup.math.typeset import plain_text

GIVEN = Path(__file__).with_name("imported")
SETTINGS = {"book.toml": 'title = "T"\nbibliography = "refs.bib"'}
TWO = "@book{a, author={Ada Arden}, title={A}, year=2001} @book{b(x), author={Bo Bell}, year=2002}"


def files(bibtex, text=r"\nocite{*}"):
    given = (GIVEN / bibtex).read_text() if bibtex.endswith(".bib") else bibtex
    return SETTINGS | {"refs.bib": given.encode(), FIRST: text}


def entry(**fields):
    written = {"author": "{Jo Eck}", "year": "2020"} | fields
    return "@misc{k, " + ", ".join(f"{name} = {value}" for name, value in written.items()) + "}"


@pytest.mark.parametrize(
    ("bibtex", "words"),
    [
        (
            "bib-crossref.bib",
            "Arden, M. and Bell, T. (2014a). Shrinking a Mean. Small Models, 11–29. North Press.",
        ),
        (entry(title=r"{Using \texttt{glmnet} in \textsf{R}}"), "Using glmnet in R."),
        (
            entry(title=r"{\pkg{lars} and \mbox{{\em E}M} in \LaTeX\ by \'{E}mile}"),
            "lars and EM in LaTeX by Émile.",
        ),
        (entry(title="{A}", month="June", Title="{B}"), "Eck, J. (2020). A."),
        (
            entry(author="{family=Geer, given=Sara, prefix=van de and {The Lab}}"),
            "van de Geer, S. and The Lab (2020).",
        ),
        (entry(author="{Eck, Jo, Moe, Al, Lee, Di}"), "Eck, "),
        (
            r'@preamble{"\newcommand{\j}[1]{J. #1}"} @string{S = "Stat"}'
            + entry(journal=r"{\j{Appl.} } # s"),
            "J. Appl. Stat.",
        ),
        (entry(title="{First}") + entry(title="{first}"), "First."),
    ],
    ids=range(8),
)
def test_no_word_is_lost(tiny, bibtex, words):
    assert words in plain_text(tiny.body(files(bibtex)))


@pytest.mark.parametrize(
    ("bibtex", "link"),
    [
        ("bib-href.bib", 'See <a href="https://example.org/notes">the notes</a>'),
        ("bib-url.bib", '">https://example.org/~stats/data.csv</a>'),
        (entry(note=r"{\url{https://a.org/a\_b--c%20d$e$}}"), '">https://a.org/a_b--c%20d$e$</a>'),
    ],
    ids=range(3),
)
def test_an_address_is_a_link_and_is_unchanged(tiny, bibtex, link):
    assert link in tiny.body(files(bibtex))


def test_an_unknown_command_is_reported_only_where_it_is_cited(tiny):
    [message] = tiny.mistakes(files("bib-macros.bib", "@stars"))
    assert message.startswith("refs.bib:1: in 'stars', the command \\apj is not known")
    assert tiny.body(files("bib-macros.bib", "Nothing."))
    defined = {"book.toml": SETTINGS["book.toml"] + "\n[macros]\napj = 'Astrophys. J.'"}
    assert "Astrophys. J. 5, 1–9" in plain_text(
        tiny.body(files("bib-macros.bib", "@stars") | defined)
    )


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("@{b(x)} [@{b(x)}]", "Bell (2002) (Bell, 2002)"),
        ("as -@a says", "as (2001) says"),
        ("@a [p. 3] says", "Arden (2001, p. 3) says"),
        ('"@a" and “@a”', '"Arden (2001)" and “Arden (2001)”'),
        (
            r"\citeauthor{a}, \citeyear{a}, \citeyearpar{a}, \citealp{a}",
            "Arden, 2001, (2001), Arden, 2001",
        ),
        (r"None.\nocite{a}", "None."),
    ],
)
def test_the_other_forms_of_citation(tiny, typed, words):
    cited, _, listed = plain_text(tiny.body(files(TWO, typed))).partition("Works cited")
    assert cited == words and ("Arden" in listed) != ("Bell" in listed)


def test_two_works_with_one_key_are_a_mistake_only_where_it_is_cited(tiny):
    bibtex = entry(title="{First}") + "\n" + entry(title="{Another}")
    assert tiny.body(files(bibtex, "Nothing."))
    assert tiny.mistakes(files(bibtex, "@k"))[0].startswith("refs.bib:2: in 'k', the key is")
