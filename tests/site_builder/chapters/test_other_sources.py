"""What authors already have: notebooks, Matplotlib, data frames, and Quarto's or MyST's syntax."""

import re

import pytest
from support.notebooks import code, notebook, picture, shown, text
from support.tiny import FIRST, examples_in, outline

from site_builder.markup.math.typeset import plain_text

NOTEBOOK = "chapters/02-lab.ipynb"
FRAME = '<div>\n<style scoped>a {}</style>\n\n<table class="dataframe">'
FRAME += "\n<tr><td>$5 $6$</td></tr>\n</table></div>"


def test_a_notebook_is_a_chapter_with_its_math_pictures_and_saved_outputs(tiny):
    cells = [
        text(
            "# Lab\n$x^2$ ![A cat](attachment:a cat.png)",
            attachments={"a cat.png": {"image/png": picture()}},
        ),
        code(
            "never_run()", {"output_type": "stream", "text": ["\x1b[1m<b> $a$\n", "\n", "1%\r9%"]}
        ),
        code("plot()", shown(image_png=picture(), text_plain="<Figure>")),
        code("frame", shown(text_html=FRAME + "<script src='https://a.org/x.js'></script>")),
        code("sympy", shown(text_latex="$y_1$", text_plain="y1")),
        code(
            "fig", shown(text_html="<script src='https://a.org/x.js'></script>", text_plain="Fig()")
        ),
        code("secret", shown(text_plain="secret"), metadata={"tags": ["remove-cell"]}),
    ]
    chapter = tiny.make({NOTEBOOK: notebook(*cells)}).chapters[1]
    html = outline(chapter.body)
    assert (chapter.source.page, chapter.title) == ("chapters/lab.html", "Lab")
    assert re.findall("⟦(.*?)⟧", html) == ["x^2", "y_1"]
    assert (
        plain_text(chapter.body)
        == "x² never_run() <b> $a$ 9% plot() frame $5 $6$ sympy y₁ fig Fig()"
    )
    pictures = re.findall(r'src="\.\./(.*?)"', html)
    assert [tiny.made.build.site.read(path)[1:4] for path in pictures] == [b"PNG"] * 2


def test_a_mistake_in_a_notebook_has_its_line_and_cell(tiny):
    file = notebook(text("# Lab"), code("1"), text("Fine\n$\\bad$"))
    line = 1 + file[: file.index(b"bad")].count(b"\n")
    [message] = tiny.mistakes({NOTEBOOK: file})
    assert message.startswith(f"02-lab.ipynb:{line}: in cell 3, bad formula")


@pytest.mark.parametrize(
    "file", [notebook(text("a"))[:-20], b"", b"[]", b'{"cells": [{}]}', b"\xff"]
)
def test_a_damaged_notebook_is_a_mistake(tiny, file):
    assert re.match(r"02-lab.ipynb:\d+: this", tiny.mistakes({NOTEBOOK: file})[0])
    assert not tiny.out.exists()


PLOT = "import matplotlib.pyplot as plt\nplt.plot([1, 2], label='Ridge')\n"
PLOT += "plt.xlabel('Rows')\nplt.ylabel('Error')"


def test_a_plot_is_drawn_where_it_is_shown_and_the_same_each_time(tiny):
    source = (
        f"```python build\n{PLOT}\nmarkdown('A')\nplt.show()\nplt.rc('lines', linewidth=9)\n```"
    )
    first, second = tiny.make({FIRST: source, "chapters/02-b.md": source}).chapters
    assert first.body == second.body
    assert first.body.startswith('<p>A</p><figure class="figure"><img class="plot"')
    assert 'alt="A plot of Error against Rows. It shows Ridge."' in first.body
    assert "<svg" in tiny.page(re.search(r'src="\.\./(.*?)"', first.body)[1])


def test_a_fence_can_show_its_code_with_its_output_and_a_caption(tiny):
    options = '#| label: fig-error\n#| fig-cap: "Error $e$"\n#| fig-alt: It rises'
    html = tiny.body(f"```{{python}}\n{options}\nprint('<1>')\n{PLOT}\n```\nSee @fig-error.")
    assert "#|" not in html
    assert '<span class="nn">matplotlib.pyplot</span>' in html
    assert '<pre class="output" tabindex="0">&lt;1&gt;</pre>' in html
    assert 'alt="It rises"><figcaption><span class="number">Figure 1.1</span> Error ⟦e⟧' in html
    assert plain_text(html).endswith("See Figure 1.1.")


@pytest.mark.parametrize(
    ("last", "large"), [("frame", "12345.6"), ("table(frame, format='.4g')", "12346")]
)
def test_a_data_frame_becomes_a_table(tiny, last, large):
    frame = "pd.DataFrame({'a|b': ['*x* $1$ @y2020', None],"
    frame += " 'n': [2024, 3], 'f': [0.5, 12345.6]}, ['r', 's'])"
    html = tiny.body(f"```python build\nimport pandas as pd\nframe = {frame}\n{last}\n```")
    cells = re.findall(r"<t[hd](?: [^>]*)?>(.*?)</t[hd]>", html)
    assert cells == [
        "",
        "a|b",
        "n",
        "f",
        "r",
        "*x* $1$ @y2020",
        "2024",
        "0.5",
        "s",
        "",
        "3",
        large,
    ]


def test_quartos_labels_work(tiny):
    files = {"chapters/a.svg": "<svg/>"}
    source = "## A {#sec-a}\n$$x$$ {#eq-x}\n\n![B](a.svg){#fig-b}\n\n@sec-a, [@eq-x], [-@fig-b]"
    assert plain_text(tiny.body(files | {FIRST: source})).endswith("Section 1.1, Equation 1.1, 1.1")


@pytest.mark.parametrize(
    ("typed", "ours"),
    [
        ("::: {.callout-warning}\na\n:::", "write '!!! warning'"),
        ("::: {.callout}\na\n:::", "write '!!! note'"),
        ("::: {.columns}\na\n:::", "`shrinkage import` converts"),
        (":::{note}\na\n:::", "write '!!! note'"),
        ("::: {#thm-a}\na\n:::", "write '!!! theorem"),
        ("```{prf:lemma} A\n```", "write '!!! lemma'"),
        ("```{code-cell} ipython3\n1\n```", "write ```python show"),
        ("```{figure} a.png\n```", "write ![Its caption](FILE){#fig:NAME}"),
        ("```{r}\n1\n```", "only Python is run"),
        ("```{python}\n#| cache: true\n1\n```", "unknown option 'cache'"),
        ("(sec-a)=\n## A", "put {#sec:NAME} at the end"),
        ("| a |\n|---|\n| 1 |\n\n: Sizes {#tbl-a}", "write '!!! table NAME'"),
        ("see {ref}`a`", r"write \ref{NAME}"),
        ("see {cite:p}`a`", "write [@KEY]"),
        ("it is `{python} 1 + 1`", r"write \py{...}"),
        ("{{< include a.qmd >}}", "print the file"),
        ("So.^[An inline note.]", "write [^NAME]"),
        ("see @fig-gone", "unknown label 'fig-gone'"),
    ],
)
def test_what_we_spell_otherwise_gets_our_spelling(tiny, typed, ours):
    [message] = tiny.mistakes(typed)
    assert ours in message


def test_the_examples_in_the_guide_build(tiny):
    words = plain_text(tiny.body("\n".join(examples_in("scholarly.md"))))
    assert "See Theorem 1.1 and Table 1.1." in words
    assert words.endswith("Figure 1.1 Squares outgrow their roots.")
