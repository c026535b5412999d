"""```python build and ```python show: code that runs as the book is built, unseen or seen."""

import contextlib
from collections.abc import Iterator
from html import escape
from itertools import groupby
from string import ascii_lowercase

from pycore.browser.outputs import take_views
from site_builder.book.cell_options import Options, read_options
from site_builder.book.notebooks.outputs import as_on_a_terminal
from site_builder.core.problems import suggest
from site_builder.core.strings import deferred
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

OPTIONS = (
    *("label", "fig-cap", "fig-subcap", "fig-alt", "tbl-cap", "echo", "eval", "output", "include"),
    *(
        "code-fold",
        "code-summary",
        "output-fold",
        "layout-ncol",
        "error",
        "keep",
        "stdout",
        "warning",
        "message",
    ),
)


def _run(doc: Document, block: Block) -> str:
    options, is_seen = read_options(block.text), role_of(block) == "show"
    for name, line in options.lines.items():
        if name not in OPTIONS:
            doc.report(block.line + 1 + line, f"unknown option '{name}'; {suggest(name, OPTIONS)}")
    has_code = bool(is_seen and options.shows("echo") and options.code)
    doc.emitted[block.line] = (Block("fence", block.line, options.code, "python"),) * has_code
    shown = highlight(options.code, "python") if has_code else ""
    if shown and (options.is_on("code-fold") or options.text("code-fold") == "show"):
        title = render_inline(
            doc, options.text("code-summary") or deferred("callout.code"), block.line
        )
        state = "" if options.is_on("code-fold") else " open"
        shown = f'<details class="callout"{state}><summary>{title}</summary>{shown}</details>'
    if options.is_off("eval"):
        return shown + _unrun(doc, block, options)
    with doc.script.outermost() if options.is_on("keep") else contextlib.nullcontext():
        put_out = doc.script.run(
            block.text, block.line + 1, as_notebook=is_seen, may_fail=options.is_on("error")
        )
    drawn = _draw_shown(doc, block.line)
    if drawn and not doc.in_figure and not {"fig-cap", "label"} & options.values.keys():
        drawn = f'<figure class="sketch">{drawn}</figure>'
    if not options.shows("output"):
        return shown
    put_out = [
        each for each in put_out if not (isinstance(each, Printed) and options.is_off(each.kind))
    ]
    if options.text("output") == "asis":
        printed = "".join(each.text for each in put_out if isinstance(each, Printed))
        put_out = [printed, *(each for each in put_out if not isinstance(each, Printed))]
    output = _captioned(doc, block, options, drawn, put_out)
    if output and options.is_on("output-fold"):
        summary = deferred("callout.output")
        output = f'<details class="callout"><summary>{summary}</summary>{output}</details>'
    return shown + output


def _unrun(doc: Document, block: Block, options: Options) -> str:
    """Its caption stands alone, so that what refers to it still can."""
    label = options.text("label")
    if not label.startswith(("fig-", "fig:", "tbl-", "tbl:")) or not options.shows("output"):
        return ""
    caption = render_inline(doc, options.text(f"{label[:3]}-cap"), block.line)
    numbered = numbered_figure if label.startswith("fig") else numbered_table
    return numbered(doc, label, block.line, "", caption)


def _captioned(
    doc: Document, block: Block, options: Options, drawn: str, put_out: list[Output]
) -> str:
    label, line, alt = options.text("label"), block.line, options.text("fig-alt")
    captions, parts = options.texts("fig-cap"), options.texts("fig-subcap")
    if not captions and not label.startswith(("fig-", "fig:")):
        html = drawn + "".join(_html_of(doc, line, put_out, alt))
        if "tbl-cap" in options.values or label.startswith(("tbl-", "tbl:")):
            return numbered_table(
                doc, label, line, html, render_inline(doc, options.text("tbl-cap"), line)
            )
        return html
    plots = [_image(doc, line, each, alt) for each in put_out if isinstance(each, Plot)]
    rest = "".join(
        _html_of(doc, line, [each for each in put_out if not isinstance(each, Plot)], "")
    )
    if not plots and not drawn:
        # After a failure, that nothing was drawn is no news.
        if not doc.script.has_failed and all(isinstance(each, Printed) for each in put_out):
            doc.report(
                line, "this has a figure's caption, but draws nothing; end it with plt.show()"
            )
        drawn, rest = rest, ""
    if len(captions) == len(plots) > 1:
        labels = [label, *(label and f"{label}-{at}" for at in range(2, len(plots) + 1))]
        figures = zip(labels, plots, captions, strict=True)
        return (
            rest
            + drawn
            + "".join(
                numbered_figure(doc, name, line, plot, render_inline(doc, words, line))
                for name, plot, words in figures
            )
        )
    for letter, words, at in zip(ascii_lowercase, parts, range(len(plots)), strict=False):
        plots[at] += f'<p class="subcaption">({letter}) {render_inline(doc, words, line)}</p>'
    caption = render_inline(doc, " ".join([*captions, *parts[len(plots) :]]), line)
    pictures = drawn + _laid_out(plots, options.text("layout-ncol"))
    return rest + numbered_figure(doc, label, line, pictures, caption)


def _laid_out(plots: list[str], columns: str) -> str:
    if not columns.isdecimal() or len(plots) < 2:
        return "".join(plots)
    cells = "".join(f"<div>{plot}</div>" for plot in plots)
    return f'<div class="plot-grid" style="--columns: {columns}">{cells}</div>'


def _html_of(doc: Document, line: int, put_out: list[Output], alt: str) -> Iterator[str]:
    for _, run in groupby(put_out, key=type):
        alike = list(run)
        printed = "".join(each.text for each in alike if isinstance(each, Printed))
        if printed := as_on_a_terminal(printed):
            yield f'<pre class="output" tabindex="0">{escape(printed)}</pre>'
        for plot in (each for each in alike if isinstance(each, Plot)):
            image = _image(doc, line, plot, alt)
            yield image if doc.in_figure else f'<figure class="figure">{image}</figure>'
        if markdown := "\n\n".join(each for each in alike if isinstance(each, str)):
            blocks = parse([Line(line, text) for text in markdown.split("\n")])
            doc.emitted[line] += blocks
            collect_definitions(doc, blocks)
            yield doc.renderer(doc, blocks)


def _image(doc: Document, line: int, plot: Plot, alt: str) -> str:
    source = doc.slot("image", line, f"data:{plot.media_type};base64,{plot.base64}")
    size = f'width="{plot.size[0]}" height="{plot.size[1]}"'
    return f'<img class="plot" src="{source}" {size} alt="{escape(alt or plot.description)}">'


def _draw_shown(doc: Document, line: int) -> str:
    def draw() -> str:
        with doc.script.guarded(line, "show()"):
            return "".join(draw_view(doc.build, view) for view in take_views())
        return ""

    return doc.script.ask("views", draw)


FENCES = {"build": _run, "show": _run}
