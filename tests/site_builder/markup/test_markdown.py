"""Markdown comes out as its author, used to GitHub, meant it."""

import re
from html import escape
from urllib.parse import unquote

import pytest
from support.tiny import FIRST, outline

from site_builder.markup.math.typeset import plain_text

NOT_MATH = [
    "costs $5-$10",
    "costs $5–$10 or $15",
    "from $5 to $10, or US$20 and CA$ 30",
    "5$ or 10$, and 5$-10$",
    "$1,000.50/$2,000",
    "set $HOME/$USER and $PATH:$HOME",
    "Price ($) and cost ($)",
    "a lone $ sign",
    "$5 (x_1) or $6",
    "df$x_1 + df$y",
    "cheap ($), fair ($$) or dear ($$$)",
    "de 5 $ a 10 $",
    "rated $$ by some",
    "snake_case_name and a * b * c",
    r"C:\Users\me",
    "$5 for members or US$ 7, $20 per head in the US or 15$",
    "$10^ and $HOME_DIR and df$x_1 and $x",
    "a*(b+c)*d and 2 * 3 * 4",
    "codes: *** 0.001, ** 0.01, * 0.05",
    "estimates of 0.31**, 0.12* and 0.54***",
    "#hashtag and {{ jinja }} {# too #}",
]

CASES = {
    # Inline math
    r"$a_1 * b_2 * c$ and $\{x\}$": r"<p>⟦a_1 * b_2 * c⟧ and ⟦\{x\}⟧</p>",
    "costs $5, and $x$ is $6": "<p>costs $5, and ⟦x⟧ is $6</p>",
    "the $n$th, $2$-fold, 3$\\times$": "<p>the ⟦n⟧th, ⟦2⟧-fold, 3⟦\\times⟧</p>",
    r"$ x^2 $ and \(y_1\) and $`z`$": "<p>⟦x^2⟧ and ⟦y_1⟧ and ⟦z⟧</p>",
    "$a +\nb$ and $c$$d$": "<p>⟦a + b⟧ and ⟦c⟧⟦d⟧</p>",
    r"$x \text{ if $y$} \$$": r"<p>⟦x \text{ if $y$} \$⟧</p>",
    "**$x$** and [$y$](https://a.org/$1$)": (
        '<p><strong>⟦x⟧</strong> and <a href="https://a.org/$1$" aria-label="y">⟦y⟧</a></p>'
    ),
    r"`$x$ \py{y}` and \$x\$ and \[1\]": r"<p><code>$x$ \py{y}</code> and $x$ and [1]</p>",
    "$ x $, $ a + b $, H$_2$O": "<p>⟦x⟧, ⟦a + b⟧, H⟦_2⟧O</p>",
    "$3 ab c$ and $2 sin x$": "<p>⟦3 ab c⟧ and ⟦2 sin x⟧</p>",
    r"$\alpha $ or $\beta$, **$k$**th": r"<p>⟦\alpha⟧ or ⟦\beta⟧, <strong>⟦k⟧</strong>th</p>",
    # Display math
    "*if $$x$$ then* [a $$y$$](https://a.org)": (
        r'<p><em>if ⟦\displaystyle x⟧ then</em> <a href="https://a.org">a ⟦\displaystyle y⟧</a></p>'
    ),
    "*a* $$x*y$$ *b*": "<p><em>a</em></p><eq>⟦x*y⟧</eq><p><em>b</em></p>",
    "Before\n$$\nx\n$$\nafter": "<p>Before</p><eq>⟦x⟧</eq><p>after</p>",
    "Before $$x$$ after": "<p>Before</p><eq>⟦x⟧</eq><p>after</p>",
    "$$\na\n\n+ b\n- c\n=\n> d\n$$": "<eq>⟦a + b - c = &gt; d⟧</eq>",
    "So $$a\n\n+ \\pi$$ then\n$$c$$\n$$d$$": (
        "<p>So</p><eq>⟦a + \\pi⟧</eq><p>then</p><eq>⟦c⟧</eq><eq>⟦d⟧</eq>"
    ),
    "```math\nx\n```": "<eq>⟦x⟧</eq>",
    "\\[\na_1\n- b\n\\]": "<eq>⟦a_1 - b⟧</eq>",
    "So\n\\begin{align}\na\n\\end{align}": r"<p>So</p><eq>⟦\begin{align*} a \end{align*}⟧</eq>",
    "> $$\n> a\n>\n> + b\n> $$": "<blockquote><eq>⟦a + b⟧</eq></blockquote>",
    "1. a\n   $$\n   x\n\n   y\n   $$\n   b\n2. c": "<ol><li>a<eq>⟦x y⟧</eq>b</li><li>c</li></ol>",
    "1. a\n\n   $$x$$\n\n2. c": "<ol><li><p>a</p><eq>⟦x⟧</eq></li><li><p>c</p></li></ol>",
    # Lists
    "Text\n- a\n  - b\n    - c\n- d": (
        "<p>Text</p><ul><li>a<ul><li>b<ul><li>c</li></ul></li></ul></li><li>d</li></ul>"
    ),
    "1. a\n  - b\n2. c": "<ol><li>a<ul><li>b</li></ul></li><li>c</li></ol>",
    "- a\n\t- b\n    - c": "<ul><li>a<ul><li>b</li><li>c</li></ul></li></ul>",
    "3) a\nlazy\n4) b\n- c": '<ol start="3"><li>a lazy</li><li>b</li></ol><ul><li>c</li></ul>',
    "It was in\n1996. Then": "<p>It was in 1996. Then</p>",
    "- [x] a": (
        '<ul><li class="task-list-item"><label>'
        '<input type="checkbox" disabled checked> a</label></li></ul>'
    ),
    "- a\n  ```\n  $x$\n\n  - y\n  ```": (
        '<ul><li>a<div class="highlight"><pre tabindex="0"><code>$x$ - y</code></pre></div>'
        "</li></ul>"
    ),
    "-\xa0a\n-\xa0b\n\n>\xa0c": "<ul><li>a</li><li>b</li></ul><blockquote><p>c</p></blockquote>",
    # The rest
    "a\n##\xa0B": '<p>a</p><h2 id="b"><span class="number">1.1</span> B</h2>',
    "<doi:10.1000/182>": '<p><a href="https://doi.org/10.1000/182">doi:10.1000/182</a></p>',
    "[`a`] [b][$x$] [c]\n\n[`a`]: https://a.org\n[$x$]: https://b.org\n[c]: https://c.org\n  'C'": (
        '<p><a href="https://a.org"><code>a</code></a> <a href="https://b.org">b</a>'
        ' <a href="https://c.org" title="C">c</a></p>'
    ),
    "https://a.org/_x_/~y~~z~~ and **www.b.org**": (
        '<p><a href="https://a.org/_x_/~y~~z">https://a.org/_x_/~y~~z</a>~~ and'
        ' <strong><a href="http://www.b.org">www.b.org</a></strong></p>'
    ),
    "[[a]{.b} c](https://a.org) `[d]{.e}`": (
        '<p><a href="https://a.org"><span class="b">a</span> c</a> <code>[d]{.e}</code></p>'
    ),
    "<div>if p<n or n>p, <b>so</b></div>": "<div>if p&lt;n or n>p, <b>so</b></div>",
    "a <script> tag, List<String>, a<b and c>d": (
        "<p>a &lt;script&gt; tag, List&lt;String&gt;, a&lt;b and c&gt;d</p>"
    ),
    "a<br>b <kbd>c</kbd> <https://a.org>": (
        '<p>a<br>b <kbd>c</kbd> <a href="https://a.org">https://a.org</a></p>'
    ),
    "[1] [2]\n\n[1]: https://a.org\n[2]: https://b.org": (
        '<p><a href="https://a.org">1</a> <a href="https://b.org">2</a></p>'
    ),
    "_$x$_ [a][b]{1, 2}\n{c}\n\n[b]:\n  https://a.org": (
        '<p><em>⟦x⟧</em> <a href="https://a.org">a</a>{1, 2} {c}</p>'
    ),
    "a@b.org$x$ and model.py": ('<p><a href="mailto:a@b.org">a@b.org</a>⟦x⟧ and model.py</p>'),
    '"https://a.org/:x:/b" :tada: :no_such: 1:2:3': (
        '<p>"<a href="https://a.org/:x:/b">https://a.org/:x:/b</a>" 🎉 :no_such: 1:2:3</p>'
    ),
    "见https://a.org。": '<p>见<a href="https://a.org">https://a.org</a>。</p>',
    "[a](https://a.org){.b}": '<p><a class="b" href="https://a.org">a</a></p>',
    "~~no~~ ~5 to ~6 :tada: a\\\nb": "<p><del>no</del> ~5 to ~6 🎉 a<br>b</p>",
    "see https://a.org/x_y_z.": '<p>see <a href="https://a.org/x_y_z">https://a.org/x_y_z</a>.</p>',
    "[a][B]\n\n[b]: https://a.org": '<p><a href="https://a.org">a</a></p>',
    "[a] and [b *c*]{.ridge}": '<p>[a] and <span class="ridge">b <em>c</em></span></p>',
    "<details>\n<summary>$x$</summary>\n\n*a*\n\n</details>": (
        "<details><summary>⟦x⟧</summary><p><em>a</em></p></details>"
    ),
    "<!-- $\\bad$\n\n[a](gone.md) -->\n\na <!-- \\py{b} -->": "<p>a</p>",
    "> [!WARNING]\n> a": (
        '<div class="callout warning"><p class="callout-title">Warning</p><p>a</p></div>'
    ),
    '!!! derivation "Of $x$"\n    a': (
        '<details class="callout derivation"><summary>Of ⟦x⟧</summary><p>a</p></details>'
    ),
    '!!! note ""\n  a\n\n  ???+ tip\n      b\nc': (
        '<div class="callout note"><p>a</p><details class="callout tip" open>'
        "<summary>Tip</summary><p>b</p></details></div><p>c</p>"
    ),
}


@pytest.mark.parametrize(("source", "html"), CASES.items())
def test_comes_out_as_meant(tiny, source, html):
    assert tiny.body(source) == html


def test_prices_and_other_look_alikes_stay_text(tiny):
    assert tiny.body("\n\n".join(NOT_MATH)) == "".join(f"<p>{text}</p>" for text in NOT_MATH)


@pytest.mark.parametrize(
    "text",
    [
        "If p<n, least squares is unique; if p>n, it is not.",
        "Since x<y and y<z we have z>x.",
        "If n<p then p>n, and i<q or q>i, and a<b>c.",
        "When k<n-1 and j>2, or s<u while t=2 and v>w.",
        "Put <your name> in <my-file>, as <T>a</T>.",
        "Where\n<p then p>n holds.",
    ],
)
def test_inequalities_are_not_tags(tiny, text):
    assert tiny.body(text) == outline(f"<p>{escape(text, quote=False)}</p>")


def test_a_macro_holds_for_the_rest_of_its_chapter(tiny):
    defined = r"$\newcommand{\E}[2]{e_#1}$ \DeclareMathOperator{\tr}{tr} $$\def\b{7}$$"
    uses = r"$\E{i}{j} \tr \b$ $\renewcommand{\b}{8} \b$ $\b \ref{ch:first}$"
    body = tiny.make(f"{defined}\n\n{uses}").chapters[0].body
    assert plain_text(body) == "e_itr7 8 81"
    [message] = tiny.mistakes({"chapters/02-b.md": r"$\E{i}{j}$"})
    assert message.startswith("02-b.md:1: bad formula")


@pytest.mark.parametrize(
    ("rows", "shown"),
    [
        (r"a \nonumber \\ b \label{x} \\ c \nonumber", ["a", "b(1.1)", "c"]),
        (r"a \label{x} \\ b \notag", ["a(1.1)", "b"]),
        (r"a \tag{*} \\ b \label{x}", ["a(*)", "b(1.1)"]),
        (r"a \tag{A} \label{y} \\ b \label{x}", ["a(A)", "b(1.1)"]),
    ],
)
def test_a_number_stands_on_its_labelled_row(tiny, rows, shown):
    body = tiny.make(rf"\begin{{align}} {rows} \end{{align}}" + "\n\n\\ref{x}").chapters[0].body
    tex = re.search("<annotation[^>]*>(.*?)</", body)[1]
    plain = re.sub(r"\\(begin|end)\{align\*\}|\\no\w+| ", "", tex)
    assert re.sub(r"\\tag\{(.*?)\}", r"(\1)", plain).split("\\\\") == shown
    assert "equation-number" not in body
    assert '">1.1</a>' in body


def test_a_chapter_may_be_unnumbered(tiny):
    files = {
        "chapters/00-preface.md": "# Preface {-}\n## Thanks",
        FIRST: "```\n# Not {-}\n```\n# First\n## A",
        "chapters/02-end.md": "---\ntitle: End {.unnumbered}\n---",
    }
    chapters = tiny.make(files).chapters
    assert [(each.source.number, each.title) for each in chapters] == [
        ("", "Preface"),
        ("1", "First"),
        ("", "End"),
    ]
    assert [each.headings[0].number for each in chapters[:2]] == ["", "1.1"]
    assert "chapter-number" not in tiny.page("chapters/preface.html")


@pytest.mark.parametrize(
    "link",
    ["my café (1).pdf", "<my café (1).pdf>", "my%20caf%C3%A9%20(1).pdf", 'my café (1).pdf "T"'],
)
def test_a_file_is_found_whatever_its_spaces_and_accents(tiny, link):
    html = tiny.body({FIRST: f"[a]({link})", "chapters/my cafe\u0301 (1).pdf": "PDF"})
    assert tiny.page(unquote(re.search('href="../(.*?)"', html)[1])) == "PDF"


@pytest.mark.parametrize(
    "source",
    [
        ">" * 2000 + " a",
        "- " * 2000 + "a",
        "".join(f"{'    ' * depth}!!! note\n" for depth in range(300)) + "    " * 300 + "a",
        "a[^0]\n\n" + "".join(f"[^{n}]: b[^{n + 1}]\n" for n in range(500)) + "[^500]: c",
        "$" + "{" * 2000 + "a" + "}" * 2000 + "$",
    ],
    ids=["quotes", "lists", "callouts", "footnotes", "braces"],
)
def test_nesting_past_the_limit_gets_a_message(tiny, source):
    assert any("nested more than" in message for message in tiny.mistakes(source))


def test_nesting_up_to_the_limit_loses_nothing(tiny):
    assert "deep" in tiny.body("- " * 40 + "deep")
    assert "deep" in tiny.body("[" * 3000 + "*" * 3000 + "deep" + "*" * 3000 + "]" * 3000)


def test_bars_in_math_and_code_do_not_split_a_cell(tiny):
    html = tiny.body(
        "Text\n| Cost ($) | b ($) |\n|---|--:|\n| $|x| + \\|y\\|$ | `a\\|b` |\n|$5|$6|"
    )
    assert html.startswith('<p>Text</p><div class="scroll"><table><thead><tr><th>Cost ($)</th>')
    assert r"<td>⟦|x| + \|y\|⟧</td>" in html
    assert "<code>a|b</code>" in html
    assert '<td>$5</td><td style="text-align: right;">$6</td>' in html


def test_dollars_in_two_cells_do_not_join_them(tiny):
    html = tiny.body("| a | b |\n|---|---|\n| $5 | x_1 at $6 |\n| $$ | $$$ |")
    assert "<td>$5</td><td>x_1 at $6</td></tr><tr><td>$$</td><td>$$$</td>" in html


def test_a_title_given_twice_shows_once(tiny):
    assert tiny.body({FIRST: "---\ntitle: A\n---\n# A\n\nb"}) == "<p>b</p>"


def test_math_in_headings_reaches_the_contents_but_not_the_tab(tiny):
    tiny.build({FIRST: "# The $\\ell_1$ norm\n\n## Why $x^2$?\n\n[Up](#why-x2)"})
    assert "<title>The ℓ₁ norm · Tiny</title>" in tiny.page("chapters/first.html")
    assert outline(tiny.page("chapters/first.html")).count("Why ⟦x^2⟧?") == 2
    assert "The ⟦\\ell_1⟧ norm" in outline(tiny.page("index.html"))


def test_sections_are_numbered_and_repeats_get_their_own_anchor(tiny):
    headings = tiny.make("## A\n### B\nA\n---\n## C {-}\n## Main").chapters[0].headings
    assert [(each.number, each.anchor) for each in headings] == [
        ("1.1", "a"),
        ("1.1.1", "b"),
        ("1.2", "a-1"),
        ("", "c"),
        ("1.3", "main-section"),
    ]


def test_footnotes_are_numbered_by_use_and_copied_for_the_margin(tiny):
    html = tiny.body("A[^z] b[^y] c[^z]\n\n[^y]: One\n\n    - list\n[^z]: Has $x$\nwrapped.")
    assert html.count('class="sidenote"') == 1
    assert '<span class="sidenote"><span class="number">1</span> Has ⟦x⟧ wrapped.</span>' in html
    assert '<li id="fn:2"><p>One</p><ul><li>list</li></ul>' in html


def test_code_is_highlighted_and_escaped(tiny):
    html = tiny.body("```python\nimport a\n```\n\n```nonesuch\n<b>\n```\n\n    $x$")
    assert '<span class="kn">import</span>' in html
    assert "<code>&lt;b&gt;</code>" in html
    assert "<code>$x$</code>" in html


def test_a_file_saved_on_windows_gives_the_same_site(tiny):
    text = "---\ndescription: É\n---\n# First\n\n- a\n  - $b$\n\n$$\nx\n$$\n"
    tiny.build({FIRST: text})
    saved = {FIRST: text, "book.toml": 'title = "Tiny"\n'}
    files = {name: each.replace("\n", "\r\n").encode("utf-8-sig") for name, each in saved.items()}
    assert tiny.build(files).files_changed == 0


def test_quotes_curl_only_on_request(tiny):
    assert tiny.body("It's `'a'`") == "<p>It's <code>'a'</code></p>"
    curled = tiny.body({"book.toml": 'title = "T"\nsmart_quotes = true'})
    assert curled == "<p>It’s <code>'a'</code></p>"


def test_quotes_curl_by_what_is_beside_them(tiny):
    text = """\"*a*\" and *"b"*, *c*'s ("`d`") "$e$" $e$'s \\"f"""
    html = tiny.body({"book.toml": 'title = "T"\nsmart_quotes = true', FIRST: text})
    assert plain_text(html) == '“a” and “b”, c’s (“d”) “⟦e⟧” ⟦e⟧’s "f'


def test_an_email_address_becomes_a_link(tiny):
    assert tiny.body("<a@b.org> or a@b.org").count('<a href="mailto:a@b.org">') == 2
