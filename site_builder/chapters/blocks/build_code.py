"""```python build and ```python show: code that runs as the book is built, unseen or seen."""

import re
from collections.abc import Iterator
from html import escape
from itertools import groupby

from pycore.browser.outputs import take_views
from site_builder.core.problems import suggest
from site_builder.markup.computing.outputs import Output, Plot, Printed
from site_builder.markup.document import Document
from site_builder.markup.fences import role_of
from site_builder.markup.highlight import highlight
from site_builder.markup.html import collect_definitions
from site_builder.markup.inline import render_inline
from site_builder.markup.numbered import numbered_figure, numbered_table
from site_builder.markup.syntax.blocks import Block, parse
from site_builder.markup.syntax.lines import Line
from site_builder.sims.drawing import draw_view

_OPTION = re.compile(r"^#\|\s*([\w-]+)\s*:\s*(.*?)\s*$\n?", re.M)
_OPTIONS = (
    "label",
    "fig-cap",
    "fig-alt",
    "tbl-cap",
    "echo",
    "eval",
    "output",
    "include",
    "code-fold",
    "warning",
    "message",
)


def _run(doc: Document, block: Block) -> str:
    options = _options(doc, block)
    is_seen = role_of(block) == "show"

    def wants(name: str) -> bool:
        return all(options.get(each, "").lower() != "false" for each in (name, "include"))

    code = _OPTION.sub("", block.text).strip("\n")
    has_code = is_seen and wants("echo")
    doc.emitted[block.line] = (Block("fence", block.line, code, "python"),) * has_code
    shown = highlight(code, "python") if has_code else ""
    if shown and options.get("code-fold") == "true":
        shown = f'<details class="callout"><summary>Code</summary>{shown}</details>'
    if options.get("eval", "").lower() == "false":
        return shown
    put_out = doc.script.run(block.text, block.line + 1, as_notebook=is_seen)
    drawn = _draw_shown(doc, block.line)
    if drawn and not doc.in_figure and not {"fig-cap", "label"} & options.keys():
        drawn = f'<figure class="sketch">{drawn}</figure>'
    if not wants("output"):
        return shown
    return shown + _captioned(doc, block, options, drawn, put_out)


def _options(doc: Document, block: Block) -> dict[str, str]:
    """The lines that start with #|, as in Quarto."""
    options = {}
    for found in _OPTION.finditer(block.text):
        options[found[1]] = re.sub(r"""^(["'])(.*)\1$""", r"\2", found[2])
        if found[1] not in _OPTIONS:
            line = block.line + 1 + block.text.count("\n", 0, found.start())
            doc.report(line, f"unknown option '{found[1]}'; {suggest(found[1], _OPTIONS)}")
    return options


def _captioned(
    doc: Document, block: Block, options: dict[str, str], drawn: str, put_out: list[Output]
) -> str:
    label, line = options.get("label", ""), block.line
    if "fig-cap" not in options and not label.startswith(("fig-", "fig:")):
        html = drawn + "".join(_html_of(doc, line, put_out, options.get("fig-alt")))
        if "tbl-cap" in options or label.startswith(("tbl-", "tbl:")):
            return numbered_table(
                doc, label, line, html, render_inline(doc, options.get("tbl-cap", ""), line)
            )
        return html
    plots = [each for each in put_out if isinstance(each, Plot)]
    if not plots and not drawn:
        doc.report(line, "this has a figure's caption, but draws nothing; end it with plt.show()")
    rest = "".join(
        _html_of(doc, line, [each for each in put_out if not isinstance(each, Plot)], None)
    )
    pictures = drawn + "".join(_image(doc, line, plot, options.get("fig-alt")) for plot in plots)
    caption = render_inline(doc, options.get("fig-cap", ""), line)
    return rest + numbered_figure(doc, label, line, pictures, caption)


def _html_of(doc: Document, line: int, put_out: list[Output], alt: str | None) -> Iterator[str]:
    for _, run in groupby(put_out, key=type):
        alike = list(run)
        if printed := "".join(each.text for each in alike if isinstance(each, Printed)).rstrip():
            yield f'<pre class="output" tabindex="0">{escape(printed)}</pre>'
        for plot in (each for each in alike if isinstance(each, Plot)):
            image = _image(doc, line, plot, alt)
            yield image if doc.in_figure else f'<figure class="figure">{image}</figure>'
        if markdown := "\n\n".join(each for each in alike if isinstance(each, str)):
            blocks = parse([Line(line, text) for text in markdown.split("\n")])
            doc.emitted[line] += blocks
            collect_definitions(doc, blocks)
            yield doc.renderer(doc, blocks)


def _image(doc: Document, line: int, plot: Plot, alt: str | None) -> str:
    source = doc.slot("image", line, f"data:{plot.media_type};base64,{plot.base64}")
    size = f'width="{plot.size[0]}" height="{plot.size[1]}"'
    return f'<img class="plot" src="{source}" {size} alt="{escape(alt or plot.description)}">'


def _draw_shown(doc: Document, line: int) -> str:
    with doc.script.guarded(line, "show()"):
        return "".join(draw_view(doc.build, view) for view in take_views())
    return ""


FENCES = {"build": _run, "show": _run}
