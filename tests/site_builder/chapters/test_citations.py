"""Citations, theorems, numbered tables and parts."""

import re

import pytest
from support.tiny import FIRST, LINE_SIM, outline

from site_builder.markup.math.typeset import plain_text

BIB = r"""
% Ask me@example.org
@string{jrss = "J. R. Stat. Soc. B"}
@article{lasso96,
  author = {Robert Tibshirani}, title = {Regression via the {L}asso}, journal = jrss,
  year = 1996, volume = 58, number = 1, pages = {267--288}, doi = {https://doi.org/10.1/a_b<1>}}
@book{high11,
  author = {B{\"u}hlmann, Peter and Sara van de Geer}, year = {2011}, month = jun,
  title = {The $\ell_1$ norm \& <b>its</b> \emph{uses}}, publisher = {Taylor & Francis}}
@misc{r24, author = {{R Core Team}}, title = {R?}, date = {2024-04-01}, url = {https://a.org/x~y}}
@article{a10, author = {Erd\H{o}s, P. and J.-P. Serre and others}, title = {A}, year = 2010}
@article{b10, author = {Erd\H{o}s, P. and B. C and D. E}, title = {B}, year = 2010}
@article{unused, author = {No Body}, title = {Unused}, year = 2000}
"""
BOOK = {"book.toml": 'title = "T"\nbibliography = "refs.bib"', "refs.bib": BIB}


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("[@lasso96]", "(Tibshirani, 1996)"),
        ("So [@lasso96]: a line.", "So (Tibshirani, 1996): a line."),
        ("Ask [us][@us].\n\n[@us]: https://a.org", "Ask us."),
        ("[@lasso96, p. 3]", "(Tibshirani, 1996, p. 3)"),
        ("[see @lasso96; @high11]", "(see Tibshirani, 1996; Bühlmann and van de Geer, 2011)"),
        ("He [-@lasso96] and @r24.", "He (1996) and R Core Team (2024)."),
        (r"\cite{a10, b10}", "(Erdős et al., 2010a; Erdős et al., 2010b)"),
        (
            r"\citet[p.~3]{lasso96} \citep[see][]{r24}",
            "Tibshirani (1996, p. 3) (see R Core Team, 2024)",
        ),
        ("a@lasso96.org [b@c.org] @someone `[@x]`", "a@lasso96.org [b@c.org] @someone [@x]"),
    ],
)
def test_a_citation_reads_as_author_and_year(tiny, typed, shown):
    body = tiny.make(BOOK | {FIRST: typed}).chapters[0].body
    assert plain_text(body.partition("<section")[0]) == shown


def test_each_chapter_and_the_book_list_the_works_that_they_cite(tiny):
    first, second, book = tiny.make(
        BOOK | {FIRST: "[@lasso96; @high11]", "chapters/02-b.md": "[@r24; @a10]"}
    ).chapters

    def listed(chapter):
        return [
            plain_text(each) for each in re.findall(r'<li id="ref-.*?</li>', chapter.body, re.S)
        ]

    assert listed(first) == [
        "Bühlmann, P. and van de Geer, S. (2011). The ℓ₁ norm & <b>its</b> uses. Taylor & Francis.",
        "Tibshirani, R. (1996). Regression via the Lasso. J. R. Stat. Soc. B 58(1), 267–288."
        " doi:10.1/a_b<1>",
    ]
    assert listed(second) == [
        "Erdős, P., Serre, J.-P. et al. (2010). A.",
        "R Core Team (2024). R? https://a.org/x~y",
    ]
    assert 'href="https://doi.org/10.1/a_b%3C1%3E"' in first.body
    assert 'href="#ref-lasso96"' in first.body
    assert (book.source.page, len(listed(book))) == ("chapters/references.html", 4)


def test_a_sims_own_page_cites_the_books_list(tiny):
    sim = LINE_SIM.replace("The line", "[@lasso96] The line")
    files = {FIRST: "!!! sim line", "sims/line.py": sim, "chapters/02-b.md": "!!! bibliography"}
    assert len(tiny.make(BOOK | files).chapters) == 2
    assert 'href="../chapters/b.html#ref-lasso96"' in tiny.page("sims/line.html")
    assert 'id="ref-lasso96"' in tiny.page("chapters/first.html")


@pytest.mark.parametrize(
    ("files", "start"),
    [
        ({FIRST: "a\n[@laso96]"}, "01-first.md:2: the bibliography has no 'laso96'; did you mean"),
        ({FIRST: "@smith2020 says"}, "01-first.md:1: the bibliography has no 'smith2020'"),
        (
            {"refs.bib": "\n@book{a,\n title = {A}\n year = 1}"},
            "refs.bib:4: this is not valid BibTeX",
        ),
        ({"refs.bib": "\n@book{a,\n title = {A"}, "refs.bib:3: this is not valid BibTeX"),
        (
            {"refs.bib": "@book{a, year=1}\n@book{a, year=2}", FIRST: "@a"},
            "refs.bib:2: in 'a', the key is that of an earlier work",
        ),
        (
            {"book.toml": 'title = "T"', FIRST: "[@a]"},
            "01-first.md:1: this cites 'a', but the book",
        ),
        (
            {"book.toml": 'title = "T"\nbibliography = "x.bib"'},
            "book.toml:2: the bibliography 'x.bib'",
        ),
    ],
)
def test_mistakes(tiny, files, start):
    [message] = tiny.mistakes(BOOK | files)
    assert message.startswith(start)


def test_theorems_share_a_count_and_tables_have_their_own(tiny):
    first = """\
        !!! definition "Norm" {#thm:norm}
            A
        ??? lemma {#thm:small}
            B
        !!! theorem "Aside" {-}
            C
        !!! table sizes
            | a |
            |---|
            | 1 |

            Sizes of $x$.
        """
    second = r"\ref{thm:norm} \ref{thm:small} [Table \ref{tbl:sizes}](01-first.md)"
    one, two = tiny.make({FIRST: first, "chapters/02-b.md": second}).chapters
    shown = "Definition 1.1 Norm A Lemma 1.2 B Theorem Aside C Table 1.1 Sizes of x. a 1"
    assert plain_text(one.body.replace("<div", " <div")) == shown
    assert outline(two.body) == (
        '<p><a class="ref" href="../chapters/first.html#thm:norm">1.1</a>'
        ' <a class="ref" href="../chapters/first.html#thm:small">1.2</a>'
        ' <a href="../chapters/first.html">Table 1.1</a></p>'
    )


def test_parts_head_the_contents(tiny):
    tiny.make({"book.toml": 'title = "T"\n[parts]\n"Later <on>" = "b"', "chapters/02-b.md": "# B"})
    contents = tiny.page("index.html").partition('id="contents"')[2]
    assert "1 First Later <on> 2 B" in plain_text(contents)
