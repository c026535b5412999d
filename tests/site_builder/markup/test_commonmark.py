"""The examples of the CommonMark specification, which is read from the reference folder."""

import os
import re
from html import escape
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote

import pytest

from site_builder.book.sources import Source
from site_builder.core.problems import Problems
from site_builder.markup.computing.record import Record
from site_builder.markup.document import Handlers
from site_builder.markup.html import render_source
from site_builder.markup.rendered import SLOT

EXAMPLE = re.compile(r"^`{32} example\n(.*?)^\.\n(.*?)^`{32}$", re.S | re.M)
DELIBERATE = {
    "Only real elements are tags": [150, 164, 203, 493, 526, 538, 615, 616, 617, 625],
    "A tag that its sentence never closes is text": [496],
    "Bare addresses are links, as on GitHub": [604, 610, 613, 614],
    "Two spaces put a list inside a numbered item": [299],
}
BLOCKS = r"</?(?:blockquote|h\d|hr|li|ol|p|pre|ul)\b[^>]*>"


class Canonical(HTMLParser):
    """HTML without what a reader cannot see: comments, spacing, order, and our ids and classes."""

    def __init__(self, html):
        super().__init__()
        self.parts = []
        self.feed(re.sub(r"<!--(-?>|.*?-->)", "", html, flags=re.S))
        self.close()

    def handle_starttag(self, tag, attrs):
        ours = {"code": "class", "pre": "tabindex"}.get(tag, "id" if re.match(r"h\d", tag) else "")
        kept = sorted((name, value or "") for name, value in attrs if name != ours)
        kept = [
            (name, unquote(value) if name in ("href", "src") else value) for name, value in kept
        ]
        self.parts.append(f"<{tag}{kept or ''}>")

    def handle_startendtag(self, tag, attrs):
        self.handle_starttag(tag, attrs)

    def handle_endtag(self, tag):
        self.parts.append(f"</{tag}>")

    def handle_data(self, data):
        self.parts.append(escape(data))

    def __str__(self):
        pieces = re.split(r"(<pre><code>.*?</code></pre>)", "".join(self.parts), flags=re.S)
        prose = (
            re.sub(rf" ?({BLOCKS}) ?", r"\1", re.sub(r"[ \t\n]+", " ", x)) for x in pieces[::2]
        )
        return "".join(x.strip(" ") + y for x, y in zip(prose, [*pieces[1::2], ""], strict=True))


def rendered(build, markdown):
    """Before the link step, which would refuse the examples' addresses, since none exists."""
    source = Source(build.book.root / "example.md", "example", "example.html", markdown, title="T")
    result = render_source(build, source, Problems(), Handlers({}, {}), Record()).result

    def address(found):
        slot = result.slots[found[1]]
        return f'href="{escape(slot.text)}"' if slot.kind == "link" else escape(slot.text)

    def unhighlighted(block):
        return re.sub(r"</?span[^>]*>", "", re.sub("(?<!<code>)</code>", "\n</code>", block[1]))

    body = SLOT.sub(address, result.body)
    return re.sub(r'<div class="highlight">(.*?</pre>)</div>', unhighlighted, body, flags=re.S)


def test_every_example_comes_out_as_specified_but_for_the_deliberate_differences(tiny):
    if "SHRINKAGE_REFERENCE_DIR" not in os.environ:
        pytest.skip("set SHRINKAGE_REFERENCE_DIR to the folder that holds commonmark-spec.txt")
    spec = Path(os.environ["SHRINKAGE_REFERENCE_DIR"], "commonmark-spec.txt").read_text("utf-8")
    examples = EXAMPLE.findall(spec.replace("→", "\t"))
    assert len(examples) >= 652
    build = tiny.make().build
    pairs = {
        number: (markdown, str(Canonical(rendered(build, markdown))), str(Canonical(html)))
        for number, (markdown, html) in enumerate(examples, 1)
    }
    differing = {number: pair for number, pair in pairs.items() if pair[1] != pair[2]}
    deliberate = {number for group in DELIBERATE.values() for number in group}
    assert {number: differing[number] for number in differing.keys() - deliberate} == {}
    assert differing.keys() == deliberate
