"""A notebook looks as it does in Jupyter, and publishes nothing that its author hid."""

import json
import re
from pathlib import Path

import pytest
from support.notebooks import code, notebook, picture, shown, stream, text
from support.tiny import FIRST, outline

from site_builder.markup.math.typeset import plain_text

GIVEN = Path(__file__).with_name("imported")
LAB = "chapters/02-lab.ipynb"


def body_of(tiny, *cells):
    file = (GIVEN / cells[0]).read_bytes() if isinstance(cells[0], str) else notebook(*cells)
    return outline(tiny.make({LAB: file}).chapters[1].body)


@pytest.mark.parametrize(
    ("name", "pattern"),
    [
        ("html-line-breaks", r"12</span>&#10;<span[^>]*>34</span>&#10;<span[^>]*>56"),
        ("text-after-table", r"0\.52.*</table>.*Notes:<br>\[1\] The columns are nearly collinear"),
        ("frame-math", r"<th>⟦\\lambda⟧</th> <th>⟦R\^2⟧</th>"),
        (
            "styler",
            r'on-white"><style>#T_u_row1_col0 \{ background-color: yellow \}.*id="T_u_row1_col0"',
        ),
        ("progress-bar", r'</div><pre class="output" tabindex="0">3/3 done</pre>$'),
        ("tag-leak", r"Careful here.</font></p><p>This cell is plain"),
        ("pdf-wide-math", r"<eq>.*21\.5555"),
        ("notebook-options", r"^$"),
    ],
)
def test_what_was_saved_is_shown_whole(tiny, name, pattern):
    assert re.search(pattern, body_of(tiny, f"{name}.ipynb"), re.S)


@pytest.mark.parametrize(
    ("options", "about", "kept"),
    [
        ("#| echo: false\n", {}, ["RESULT"]),
        ("# | include: false\n", {}, []),
        ("#|output: no\n", {}, ["SOURCE"]),
        ("", {"jupyter": {"source_hidden": True}}, ["RESULT"]),
        ("", {"jupyter": {"outputs_hidden": True}}, ["SOURCE"]),
        ("", {"tags": ["remove_cell"]}, []),
        ("", {"tags": ["hide-input"]}, ["SOURCE", "RESULT"]),
    ],
)
def test_what_is_hidden_is_in_neither_the_page_nor_the_download(tiny, options, about, kept):
    cells = (
        text("# Lab\n<!-- SOURCE -->"),
        code(f"{options}SOURCE", stream("RESULT"), metadata=about),
    )
    body, download = body_of(tiny, *cells), tiny.page("notebooks/lab.ipynb")
    assert re.findall("SOURCE|RESULT", body) == re.findall("SOURCE|RESULT", download) == kept
    assert json.loads(download)["cells"][0]["source"] == "# Lab\n"
    assert ("<details" in body) == ("hide-input" in str(about))


def test_a_notebook_that_is_homework_has_no_download(tiny):
    files = {LAB: notebook(text("# Lab")), "book.toml": 'title = "T"\nwithhold = ["lab"]'}
    assert "notebooks/lab.ipynb" not in tiny.make(files).build.site.files


def test_saved_html_runs_nothing_and_fetches_nothing(tiny):
    html = """<style>body { color: red }</style><table onclick="a()"><tr><td style="background:
    url(https://a.org/x)"><img src="https://a.org/y.png"><a href="javascript:a()">x</a></table>"""
    body = body_of(tiny, code("", shown(text_html=html)))
    assert not re.search("onclick|url\\(|<img|javascript|red", body) and "y.png</a>" in body


def test_an_output_that_needs_scripts_says_so(tiny):
    script = shown(text_html="<div id=a></div><script>draw()</script>")
    plotly = {"output_type": "display_data", "data": {"application/vnd.plotly.v1+json": {}}}
    video = shown(text_html='<iframe src="https://a.org/v?a=1&amp;b=2"></iframe>')
    words = plain_text(body_of(tiny, code("", script, plotly, video)))
    assert words == "This output needs Jupyter to show it." * 2 + "https://a.org/v?a=1&b=2"


def test_a_badge_becomes_its_link_and_mathjax_s_spellings_are_read(tiny):
    badge = "[![Open in Colab](https://a.org/colab-badge.svg)](https://a.org/run)"
    rows = r"\begin{eqnarray} a &=& b \label{eq:a} \\ &\le& \mbox{c} \label{eq:b} \end{eqnarray}"
    source = f"{badge}\n\n{rows}\n\n\\eqref{{eq:b}} $\\begin{{align}} x \\end{{align}}$"
    for body in (tiny.body(source), body_of(tiny, text(source.replace("eq:", "eq:n")))):
        assert '<a href="https://a.org/run">Open in Colab</a>' in body and ".2)</a>" in body
    assert '<a href="https://a.org/x.png">A map</a>' in body_of(
        tiny, text("![A map](https://a.org/x.png)")
    )


def test_a_notebook_s_options_number_its_figure(tiny):
    cell = code("#| label: fig-a\n#| fig-cap: Noise, $x$\nplot()", shown(image_png=picture()))
    words = plain_text(body_of(tiny, cell, text("See @fig-a.")))
    assert words == "plot()Figure 2.1 Noise, ⟦x⟧See Figure 2.1."


@pytest.mark.slow
def test_a_notebook_can_have_run_buttons(tiny):
    matter = {"cell_type": "raw", "source": "---\nrun: true\n---"}
    cells = code("%matplotlib inline\nx = 6"), code("print(x * 7)", stream("stale"))
    body = body_of(tiny, matter, *cells)
    assert body.count('data-action="run"') == 2 and ">42</pre>" in body and "stale" not in body


@pytest.mark.parametrize(
    ("name", "captions"),
    [
        ("caption-escape", [r"Error against ⟦\lambda⟧"]),
        ("caption-lines", ["Rising", "Falling"]),
        ("option-space", ["A rising line"]),
    ],
)
def test_options_are_yaml(tiny, name, captions):
    body = tiny.body((GIVEN / f"{name}.md").read_text())
    assert re.findall(r"Figure 1\.\d</span> (.*?)</figcaption>", body) == captions
    assert ("pyplot" in body) == (name != "option-space")


@pytest.mark.parametrize("typed", [r'"Of $\beta$"', r"Of $\beta$", r"Sizes: $\beta$"])
def test_a_caption_that_yaml_would_garble_is_taken_as_typed(tiny, typed):
    assert r"⟦\beta⟧" in tiny.body(f"```python show\n#| tbl-cap: {typed}\n1\n```")


def test_shown_values_look_as_in_a_notebook(tiny):
    source = """```python show
import pandas as pd
class Summary:
    def _repr_html_(self): return "<table><tr><td>0.5</td></tr></table>Notes"
display(pd.DataFrame({"year": [2019.5, 2020.25], "p": [1e-9, None]}), Summary())
```
```python show
#| error: true
#| echo: false
1 / 0
```"""
    body = tiny.body(source)
    assert re.findall(r"<td[^>]*>(.*?)</td>", body) == [
        "2019.50",
        "1.000000e-09",
        "2020.25",
        "NaN",
        "0.5",
    ]
    assert (
        plain_text(body).endswith("ZeroDivisionError: division by zero") and "</table>Notes" in body
    )


def show(*lines):
    return "\n".join(["```python show", "#| echo: false", *lines, "```\n"])


def test_a_shown_frame_has_its_index_and_follows_only_its_own_chapter_s_options(tiny):
    frame = ("import pandas as pd", "pd.DataFrame({'n': range(100, 110)})")
    short = show(frame[0], "pd.set_option('display.max_rows', 4)", frame[1])
    assert "105" not in tiny.body(short)
    assert re.search(r"<th>5</th>\s*<td>105</td>", tiny.body(show(*frame)))


def test_a_shown_series_says_its_name_and_type(tiny):
    body = tiny.body(show("import pandas as pd", "pd.Series([1.5], name='rate')"))
    assert "Name: rate, dtype: float64" in body


def test_a_value_may_offer_only_a_bundle(tiny):
    bundle = "def _repr_mimebundle_(self, include, exclude): return {'text/markdown': '*Drawn*'}"
    assert "<em>Drawn</em>" in tiny.body(show("class Graph:", f"    {bundle}", "Graph()"))


def test_warnings_are_shown_unless_their_own_fence_or_chapter_hides_them(tiny):
    warns = ("import warnings", "warnings.warn('Mind the units')")
    assert "Mind" not in tiny.body(show("#| warning: false", *warns))
    assert "Mind" not in tiny.body(show(warns[0], "warnings.simplefilter('ignore')", warns[1]))
    assert plain_text(tiny.body(show(*warns))) == "UserWarning: Mind the units"


def test_a_figure_s_plots_can_stand_side_by_side(tiny):
    options = ("#| fig-cap: Both.", "#| fig-subcap: [One, Two]", "#| layout-ncol: 2")
    body = tiny.body(
        show(*options, "import matplotlib.pyplot as plt", "plt.subplots(); plt.subplots();")
    )
    assert re.search(r"--columns: 2.><div><img.*One</p></div><div><img.*Two</p></div></div>", body)


def test_after_a_failure_the_figures_that_it_left_undrawn_are_not_listed(tiny):
    source = show("import not_installed") + show("#| fig-cap: A map.", "not_installed.draw()")
    [message] = tiny.mistakes({"chapters/01-first.md": source})
    assert "not_installed" in message


def test_a_chapter_s_code_can_run_in_a_folder_and_keep_an_exercise_s_names(tiny):
    source = """---
folder: week 1
---
!!! exercise a
    Read it.

    Solution:
    ```python show
    #| keep: true
    from helpers import twice
    n = twice(int(open("n.txt").read()))
    ```

It is \\py{n}."""
    files = {"week 1/n.txt": "21", "week 1/helpers.py": "twice = lambda n: 2 * n"}
    assert tiny.body(files | {FIRST: source}).endswith("<p>It is 42.</p>")


def test_tabs_hold_only_tabs(tiny):
    body = tiny.body('!!! tabs\n    !!! tab "R"\n        a\n    !!! tab Python\n        b')
    assert re.findall(r'name="tabs"( checked)?>(\w+)', body) == [(" checked", "R"), ("", "Python")]
    assert "tabs hold only" in tiny.mistakes("!!! tabs\n    a")[0]
    assert "indent it under !!! tabs" in tiny.mistakes("!!! tab A\n    a")[0]
