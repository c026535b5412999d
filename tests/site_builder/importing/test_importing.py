"""A course from Quarto or MyST builds with no edit, and what is lost is listed."""

import re
import sys
from types import ModuleType

import pytest
from support.books import write_files
from support.notebooks import code, notebook, shown, stream, text
from support.tiny import SVG, outline

from site_builder.build import make_site
from site_builder.core.problems import CannotProceed
from site_builder.importing.writing import import_book

BIBTEX = "@article{lasso96, author={Tibshirani, R.}, title={Lasso}, journal={J}, year=1996}"
QUARTO = {
    "_quarto.yml": """\
book:
  title: A course
  chapters:
    - index.qmd
    - part: Later
      chapters: [zeta.qmd, alpha/alpha.qmd]
bibliography: refs.bib
""",
    "index.qmd": "# Welcome {.unnumbered}\n\nHello.",
    "zeta.qmd": "# Zeta\n\nSee @fig-ruler and [@lasso96].",
    "alpha/alpha.qmd": "# Alpha\n\n![A ruler.](ruler.svg){#fig-ruler}\n\n"
    "```{python}\nprint(open('rows.csv').read())\n```",
    "alpha/ruler.svg": SVG,
    "alpha/rows.csv": "forty-two",
    "refs.bib": BIBTEX,
}
MYST = {
    "_config.yml": "title: A course\nbibtex_bibfiles: [refs.bib]",
    "_toc.yml": "root: intro\nparts:\n- caption: Later\n  chapters:\n"
    "  - file: zeta\n  - file: alpha/alpha",
    "intro.md": "# Welcome\n\nHello.",
    "zeta.md": "# Zeta\n\nSee {numref}`ruler` and {cite}`lasso96`.",
    "alpha/alpha.md": "# Alpha\n\n```{figure} ruler.svg\n:name: ruler\nA ruler.\n```\n\n"
    "```{code-cell} ipython3\n%matplotlib inline\nprint(open('rows.csv').read())\n```",
    "alpha/ruler.svg": SVG,
    "alpha/rows.csv": "forty-two",
    "refs.bib": BIBTEX,
}
GRID = """\
+-------+--------+
| Sign  | Means  |
+=======+=======:+
| `a|b` | - one  |
|       |   long |
|       | - two  |
+-------+--------+"""
MERGED = "+---+---+\n| a | b |\n+---+---+\n| both  |\n+-------+"


def imported(folder, files, **options):
    """The HTML of each chapter of the built book, and the notes."""
    source = write_files(folder / "source", files)
    _, notes = import_book([source], folder / "book", **options)
    made = make_site(folder / "book", folder / "site", quiet=True, preview=True)
    bodies = [outline(chapter.body) for chapter in made.chapters]
    return bodies, [f"{each.file.name}:{each.line}: {each.message}" for each in notes]


def words_of(html):
    return re.sub("<[^>]*>", "", html).replace("\xa0", " ")


@pytest.mark.parametrize("files", [QUARTO, MYST], ids=["quarto", "myst"])
def test_a_project_keeps_its_order_references_and_data(tmp_path, files):
    (zeta, alpha, *_), notes = imported(tmp_path, files)
    assert "Figure 2.1 and " in words_of(zeta)
    assert "Tibshirani" in zeta
    assert re.search('<img [^>]*class="centred".*A ruler', alpha)
    assert ">forty-two</pre>" in alpha
    assert '"Later" = "zeta"' in (tmp_path / "book/book.toml").read_text()
    assert not notes
    left = {path for path in (tmp_path / "source").rglob("*") if path.is_file()}
    assert {
        path.relative_to(tmp_path / "source").as_posix(): path.read_text() for path in left
    } == files


@pytest.mark.parametrize(
    ("suffix", "typed", "pattern"),
    [
        ("qmd", "::: {.callout-tip collapse='true'}\n## Why\nSo.\n:::", "<details.*Why.*So"),
        ("qmd", "::: {#thm-a}\nTrue.\n:::\n\nBy @thm-a.", r"True.*By Theorem.<a[^>]*>1\.1"),
        ("qmd", "::: panel-tabset\n## One\nx\n\n## Two\ny\n:::", "radio.*One.*radio.*Two"),
        ("qmd", r"$$\text{(\# in bin)}$$", r"⟦\\text\{\(\\# in bin\)\}⟧"),
        (
            "qmd",
            "So:\n\n    FROM <table>\n\nEnd.",
            r"<code>FROM &lt;table&gt;\s*</code>.*End\.</p>$",
        ),
        ("qmd", "| a | b |\n|---|---|\n| 1 | 2 |  |", "<td>1</td><td>2</td></tr>"),
        ("qmd", GRID, r"<th>Sign</th>.*<code>a\|b</code>.*right[^>]*>•.one.long<br ?/?>•.two"),
        ("qmd", f"{GRID}\n\n: Signs. {{#tbl-a}}", r"Table.1\.1.*Signs\..*<th>Sign</th>"),
        ("qmd", "1. Do:\n    a. this\n    b. that", r"<li>a\. this</li>\s*<li>b\. that</li>"),
        ("qmd", r"From \[$a$ to $b$\].", r"From (\[|&#91;)⟦a⟧ to ⟦b⟧(]|&#93;)"),
        ("qmd", r"$\nabla_\vec{x}$", r"⟦\\nabla_"),
        ("qmd", "## Part {#sec-a}\n\nSee @sec-a.", r"<h2.*Part.*See Section.<a[^>]*>1\.1"),
        ("md", "## Aims\n\n## 1. Lists\n\n### Slices", r"^(?!.*1\.\d).*Aims.*1\. Lists.*Slices"),
        ("md", "## 2.5 million rows", r"1\.1.*2\.5 million"),
        ("qmd", "## Part\n\n# Other", "<h3.*Part.*<h2.*Other"),
        ("qmd", "```{python}\n # Sum\n 40 + 2\n```", ">42</pre>"),
        ("qmd", "```{python}\nx = 1\n```\n\n```{sh}\nls\n```", r"ls\s*</code></pre></div>$"),
        (
            "md",
            '```{code-cell}\n%%writefile a.txt\nx\\n"""\n```\n\n'
            "```{code-cell}\nlen(open('a.txt').read())\n```",
            ">7</pre>",
        ),
        (
            "md",
            "```{code-cell}\n:tags: [hide-output]\n40 + 2\n```",
            "40.*<details[^>]*><summary>Output</summary><pre[^>]*>42</pre></details>",
        ),
        ("qmd", "```{python}\n'matplotlib' + '.org'\n```", r"output.*matplotlib\.org"),
        ("qmd", "```{python}\n40 + 2  # so;\n```", ">42</pre>"),
        ("qmd", "```{python}\n40 + 2;  # quiet\n```", "^(?!.*>42<)"),
        ("md", "Let $H = $ high, $L = $ low, $x > 0 $.", "⟦H =⟧ high, ⟦L =⟧ low, ⟦x [^ ]+ 0⟧"),
        ("md", r"It has $ \$ 100$, or $ 4.5\% $.", r"⟦\\\$ 100⟧, or ⟦4\.5\\%⟧"),
        ("md", "Pay $2, $3 - $4, $ 5 + $ 6, or 7 $, 8 $. `$ a $`", "^[^⟦]*$"),
        ("md", "So $k^*$.", r"So ⟦k\^\*⟧"),
        (
            "md",
            '<a href="https://a.org/run">\n<img src="https://b.org/badge.svg" alt="Run"/>\n</a>',
            r'<a href="https://a.org/run"[^>]*>\s*Run\s*</a>',
        ),
        ("qmd", "Type [A-Za-z][a-z] or [^a-z].", r"Type \[A-Za-z]\[a-z] or \[\^a-z]"),
        ("qmd", "[It][a][^b]\n\n[a]: https://a.org\n\n[^b]: Aside.", 'href="https://a.org".*Aside'),
        ("qmd", "1--2---`a--b` <https://a.org/x--y>\n\n---", "1–2—<code>a--b.*x--y.*<hr"),
        ("qmd", "So <code>a[i][j]--</code>.", r"<code>a\[i]\[j]--</code>"),
        ("qmd", "1. a\n<!-- 1. b -->\n1. c", "^(?!.*<ol.*<ol).*<li>.*a.*<li>.*c"),
        ("qmd", "[1918--1989](https://a.org/x--y)", "x--y.*1918–1989"),
        (
            "md",
            "(a)=\n## Growth\n\n$$x$$ (a)\n\nBy {eq}`a` in {ref}`a`.",
            r"By <a[^>]*>\(1\.1\)</a> in <a[^>]*>Growth",
        ),
        ("qmd", "A note.^[Aside.]", "A note.*Aside"),
        ("Rmd", "$$x (\\#eq:a)$$\n\nSee \\@ref(eq:a).", r"See <a[^>]*>\(?1\.1"),
        (
            "md",
            "```{math}\n:label: a\n    x = 1\n```\n\nBy {eq}`a`.",
            r"x = 1.*By <a[^>]*>\(1\.1\)",
        ),
        ("md", "```{prf:lemma} Short\n:label: a\nTrue.\n```", r"Lemma.1\.1.*Short.*True"),
        (
            "md",
            "```{exercise}\n:label: a\nWhy?\n```\n\n```{solution} a\nBecause.\n```",
            r'class="exercise.*Why\?.*Because',
        ),
    ],
)
def test_a_foreign_spelling_becomes_ours(tmp_path, suffix, typed, pattern):
    (body,), notes = imported(tmp_path, {f"page.{suffix}": f"# Page\n\n{typed}\n"})
    assert re.search(pattern, body), body
    assert not notes


@pytest.mark.parametrize(
    ("suffix", "typed"),
    [
        ("qmd", "```{python}\n#| include: false\nprint('secret')\n```"),
        ("qmd", "```{python .content-visible when-format='pdf'}\nprint('secret')\n```"),
        ("qmd", "::: {.content-hidden}\nsecret\n:::"),
        ("Rmd", "```{r, echo=FALSE}\nsecret <- 1\n```"),
        ("md", "```{code-cell}\n:tags: [remove-cell]\nprint('secret')\n```"),
        ("md", "```{code-cell}\n%%capture\nprint('sec' + 'ret')\n```"),
        (
            "md",
            "```{code-cell}\n:tags: [remove-stderr]\n"
            "import warnings\nwarnings.warn('sec' 'ret')\n```",
        ),
        ("md", "% secret\n\n```{only} latex\nsecret\n```"),
    ],
)
def test_what_the_author_hid_stays_hidden(tmp_path, suffix, typed):
    (body,), _ = imported(tmp_path, {f"page.{suffix}": f"# Page\n\nSeen.\n\n{typed}\n"})
    assert "Seen." in body
    assert "secret" not in body


@pytest.mark.parametrize(
    ("suffix", "typed", "kept", "cause"),
    [
        ("md", "```{spinner} Round\nand round\n```", "and round", "{spinner}"),
        ("md", "See {ref}`nowhere`.", "nowhere", "nothing is labelled"),
        ("qmd", "```{r}\nplot(cars)\n```", "cars", "only plain Python"),
        ("qmd", r"$\nosuch{x}$", r"\nosuch{x}", "cannot be typeset"),
        ("qmd", "![Logo](https://example.org/a.png)", "Logo", "another host"),
        ("qmd", MERGED, "| both |", "a grid table"),
        ("qmd", "Name  Age\n----  ---\nAnn    31", "Ann 31", "laid out with spaces"),
        ("qmd", "```{python}\n%%sql\nSELECT 1\n```", "SELECT", "this sql cell"),
        ("qmd", "```{python}\nif 0:\n    import plotly\n```", "plotly", "needs Jupyter"),
        ("qmd", "```{python}\n#| fig-cap: Prices.\ncost = 1\n```", "cost", "draws nothing"),
        ("qmd", "```{python}\nif 0: towns.explore()\n```", "towns", "needs Jupyter"),
        ("qmd", "![Gone](gone.png)", "gone.png", "is not there"),
    ],
)
def test_what_cannot_be_carried_stays_visible_and_is_listed(tmp_path, suffix, typed, kept, cause):
    (body,), (note,) = imported(tmp_path, {f"page.{suffix}": f"# Page\n\n{typed}\n"})
    assert kept in words_of(body)
    assert note.startswith(f"page.{suffix}:3: ")
    assert cause in note
    assert (tmp_path / "book/import-notes.txt").read_text() == note + "\n"


def test_a_notebook_keeps_its_outputs_and_is_not_run(tmp_path):
    lab = notebook(text("# Lab\n\n```{note}\nMind.\n```"), code("1 / 0", stream("saved")))
    (body,), _ = imported(tmp_path, {"lab.ipynb": lab})
    assert re.search("callout.*Mind.*saved", body)


def test_a_row_with_too_many_cells_keeps_them(tmp_path):
    page = "# Page\n\n| Loss | Is |\n|---|---|\n| $|x|$ | mean |y| here |"
    (body,), (note,) = imported(tmp_path, {"page.md": page})
    assert "<td>⟦|x|⟧</td><td>mean |y| here</td>" in body
    assert note.startswith("page.md:5: this row has more cells")


def test_a_saved_output_that_needs_scripts_is_listed_unless_it_is_hidden(tmp_path):
    chart = shown(text_html="<div id='a'></div><script>draw()</script>")
    hidden = code("second()", chart, metadata={"tags": ["remove-output"]})
    lab = notebook(text("# Lab"), code("first()", chart), hidden)
    _, (note,) = imported(tmp_path, {"lab.ipynb": lab})
    assert "needs Jupyter" in note
    assert "first()" in lab.decode().split("\n")[int(note.split(":")[1]) - 1]


def test_cells_need_not_run(tmp_path):
    page = "# Page\n\n```{python}\nimport not_installed\n```"
    (body,), _ = imported(tmp_path, {"page.qmd": page}, runs=False)
    assert "not_installed" in body


def test_the_book_cannot_be_inside_its_source(tmp_path):
    write_files(tmp_path, QUARTO)
    with pytest.raises(CannotProceed, match="inside the source"):
        import_book([tmp_path], tmp_path / "book")
    assert not (tmp_path / "book").exists()


def test_contents_that_are_a_list_keep_their_order_and_parts(tmp_path):
    toc = "- file: README\n- part: Later\n  chapters:\n  - file: zeta\n  - file: alpha/alpha"
    files = MYST | {"_toc.yml": toc, "README.md": "# Welcome\n\nHello.", "draft.md": "# Draft"}
    imported(tmp_path, files)
    book = tmp_path / "book"
    assert sorted(path.name for path in book.glob("chapters/*")) == ["01-zeta.md", "02-alpha.md"]
    assert "Hello." in (book / "index.md").read_text()
    assert '"Later" = "zeta"' in (book / "book.toml").read_text()


@pytest.mark.parametrize(
    ("typed", "printed", "commands"),
    [
        ('print("""\n!keep\nWhy?\n%config\n""".replace(chr(10), ""))', r"!keepWhy\?%config", 0),
        ("print(7\n  %len('ab'))\n!ls", "1", 1),
        ("x = 7 \\\n%len('ab')  # it's (odd\n?len\nx", "1", 1),
        ("!ls \\\n  -l\nif True:\n    %matplotlib inline\n1", "1", 1),
    ],
)
def test_only_what_starts_a_statement_is_a_command(tmp_path, typed, printed, commands):
    (body,), notes = imported(tmp_path, {"page.md": f"# Page\n\n```{{code-cell}}\n{typed}\n```"})
    assert re.search(f'<pre class="output"[^>]*>{printed}</pre>', body), body
    assert len(notes) == commands


def test_a_cell_may_hide_what_it_prints_and_keep_its_value(tmp_path):
    page = "# Page\n\n```{code-cell}\n:tags: [remove-stdout]\nprint('sec' + 'ret')\n40 + 2\n```"
    (body,), _ = imported(tmp_path, {"page.md": page})
    assert "secret" not in body
    assert ">42</pre>" in body


def test_a_package_that_chooses_a_backend_loses_no_plot(tmp_path):
    cell = (
        "import matplotlib.pyplot as plt\nplt.switch_backend('agg')\nplt.plot([1, 2])\nplt.show()"
    )
    (body,), _ = imported(tmp_path, {"page.qmd": f"# Page\n\n```{{python}}\n{cell}\n```"})
    assert body.count('<img class="plot"') == 1


def test_a_package_may_show_things_through_ipython(tmp_path, monkeypatch):
    stand_in = ModuleType("IPython.core.display_functions")
    exec("def display(*objs): print(*objs)", vars(stand_in))
    monkeypatch.setitem(sys.modules, stand_in.__name__, stand_in)
    cell = (
        "import sys\nclass Rich:\n    def _repr_html_(self): return '<b>' + 'rich</b>'\n"
        f"sys.modules['{stand_in.__name__}'].display(Rich())"
    )
    (body,), _ = imported(tmp_path, {"page.qmd": f"# Page\n\n```{{python}}\n{cell}\n```"})
    assert "<b>rich</b>" in body


def test_a_long_container_has_a_line_for_each_item(tmp_path):
    page = "# Page\n\n```{python}\n{1: [10**40, 10**40], 2: (3, 4)}\n```"
    import_book([write_files(tmp_path / "source", {"page.qmd": page})], tmp_path / "book")
    (chapter,) = make_site(tmp_path / "book", tmp_path / "site", quiet=True, preview=True).chapters
    assert f">{{1: [{10**40},\n  {10**40}],\n 2: (3, 4)}}</pre>" in chapter.body


@pytest.mark.parametrize(
    ("language", "said"), [("de", "Abbildung 2.1"), ("zh_CN", "图 2.1"), ("it", "Figure 2.1")]
)
def test_a_reference_is_in_the_language_of_the_source(tmp_path, language, said):
    files = QUARTO | {"_quarto.yml": f"{QUARTO['_quarto.yml']}lang: {language}"}
    (zeta, *_), _ = imported(tmp_path, files)
    assert f"See {said} and" in words_of(zeta)


PROFILED = {
    "_quarto-student.yml": "book: {chapters: [z.qmd, b.qmd]}",
    "_quarto-staff.yml": "book: {chapters: [z.qmd, answers.qmd]}",
    "z.qmd": "# Z\n\n::: {.content-hidden when-profile='student'}\nsecret\n:::\n\n"
    "::: {.content-visible when-profile='student'}\nhint\n:::",
    "b.qmd": "# B\n\nsecond",
    "answers.qmd": "# Answers\n\nsolved",
}


@pytest.mark.parametrize(
    "settings", ["default: student", "group: [student, staff]", "group: [[student, staff]]"]
)
def test_the_default_profile_decides_what_is_published(tmp_path, settings):
    (z, b), _ = imported(tmp_path, PROFILED | {"_quarto.yml": f"profile: {{{settings}}}"})
    assert "hint" in z and "secret" not in z and "second" in b


def test_a_profile_must_be_named_where_none_is_the_default(tmp_path, monkeypatch):
    files = PROFILED | {"_quarto.yml": "project: {type: book}"}
    with pytest.raises(CannotProceed, match="QUARTO_PROFILE"):
        imported(tmp_path / "unnamed", files)
    monkeypatch.setenv("QUARTO_PROFILE", "staff")
    (z, answers), _ = imported(tmp_path / "named", files)
    assert "secret" in z and "hint" not in z and "solved" in answers


def test_included_settings_give_the_chapters_the_language_and_what_is_hidden(tmp_path):
    files = {
        "_quarto.yml": "metadata-files: [more/book.yml]\nformat: {html: {lang: de}}",
        "more/book.yml": "book: {chapters: [a.qmd]}\nin-class: true",
        "a.qmd": "# A\n\nshown [secret]{.content-hidden when-meta='in-class'}",
        "answers.qmd": "# Answers",
    }
    [a], _ = imported(tmp_path, files)
    assert "shown" in a and "secret" not in a
    assert 'language = "de"' in (tmp_path / "book/book.toml").read_text()


def test_labels_that_differ_only_by_our_prefix_stay_apart(tmp_path):
    pages = {
        "zeta.md": "# Zeta\n\n$$\na\n$$ (eq:x)\n\nSee {eq}`x`.",
        "alpha/alpha.md": "# Alpha\n\n$$\nb\n$$ (x)\n\nSee {eq}`eq:x`.",
    }
    (zeta, alpha, *_), _ = imported(tmp_path, MYST | pages)
    assert "See (2.1)" in words_of(zeta) and "See (1.1)" in words_of(alpha)


def test_a_bibliography_keeps_uncited_works_and_a_lost_filter_or_footer_is_noted(tmp_path):
    files = MYST | {
        "_config.yml": "html: {extra_footer: CC BY}",
        "zeta.md": "# Zeta\n\n```{bibliography}\n:all:\n:filter: docname in docnames\n```",
    }
    (zeta, *_), notes = imported(tmp_path, files)
    assert "Tibshirani" in zeta
    assert len(notes) == 2 and "footer" in notes[0] and "not filtered" in notes[1]
