"""A cell's outputs as Markdown, each in the form that Jupyter would choose to show."""

import base64
import re
from collections.abc import Iterator
from html import escape, unescape
from itertools import groupby
from typing import Any

from site_builder.book.notebooks.cells import text_of
from site_builder.book.notebooks.saved_html import inert, saved_html, stands_alone
from site_builder.core.strings import deferred

IMAGES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp")
PLOT = '<img class="plot"'
ABSENT = f'<p class="output absent">{deferred("cell.needs_jupyter")}</p>'

_ESCAPES = re.compile(r"\x1b\[[\d;?]*[a-zA-Z]")
_FORMULA = re.compile(
    r"(?s)\s*(?:\$\$?(?:\\displaystyle)?([^$]*)\$\$?|\\\[(.*)\\\]|(\\begin\{(?!tab|cent).*))\s*"
)
_SAYS_NOTHING = re.compile(r"\s*(?:<[\w.]+(?: object)?(?: at 0x\w+)?>)?\s*")
_EMBEDDED = re.compile(
    r"""<(?:iframe|video|audio|source)\b[^>]*\bsrc=["'](https?://[^"']+)""", re.I
)


def outputs_as_markdown(outputs: list[Any], alt: str = "") -> Iterator[str]:
    """A picture comes as a bare image, for the caller to put in a figure."""
    for stream, run in groupby(
        outputs, key=lambda each: each["output_type"] == "stream" and each.get("name", "stdout")
    ):
        if stream:
            yield printed(
                "".join(text_of(each["text"]) for each in run), is_error=stream == "stderr"
            )
            continue
        for each in run:
            if each["output_type"] == "error":
                yield printed(f"{each['ename']}: {each['evalue']}", is_error=True)
            else:
                yield shown(each["data"], each.get("metadata", {}), alt)


def shown(data: Any, about: Any, alt: str = "") -> str:
    html, plain = text_of(data.get("text/html", "")), text_of(data.get("text/plain", ""))
    if html and stands_alone(html) and (safe := saved_html(html)):
        return safe
    if "text/markdown" in data:
        return text_of(data["text/markdown"])
    if formula := _FORMULA.fullmatch(text_of(data.get("text/latex", ""))):
        return f"$$\n{formula[formula.lastindex or 0].strip()}\n$$"
    if html.lstrip().startswith("<svg"):
        data = {"image/svg+xml": html}
    if address := image_address(data):
        width = next((about[kind].get("width") for kind in IMAGES if kind in about), None)
        alt = alt or about.get("alt") or deferred("plot.undescribed")
        size = f' width="{width}"' if str(width).isdigit() else ""
        return f'{PLOT} src="{address}"{size} alt="{inert(escape(alt))}">'
    if embedded := _EMBEDDED.search(html):
        return f"<{unescape(embedded[1]).replace(' ', '%20')}>"
    needs_scripts = "<script" in html or any(
        kind.startswith("application/") and kind != "application/json" for kind in data
    )
    if _SAYS_NOTHING.fullmatch(plain) and (needs_scripts or html):
        return ABSENT
    return printed(plain)


def image_address(data: Any) -> str | None:
    for kind in (kind for kind in IMAGES if kind in data):
        text = text_of(data[kind])
        is_markup = text.lstrip().startswith("<")
        picture = text.encode() if is_markup else base64.b64decode(text)
        return f"data:{kind};base64,{base64.b64encode(picture).decode()}"
    return None


def printed(text: str, *, is_error: bool = False) -> str:
    kind = "output error" if is_error else "output"
    text = as_on_a_terminal(text)
    return text and f'<pre class="{kind}" tabindex="0">{inert(escape(text))}</pre>'


def as_on_a_terminal(text: str) -> str:
    """A progress bar goes back along its line, and writes over it."""
    lines = []
    for line in _ESCAPES.sub("", text).split("\n"):
        written, at = "", 0
        for piece in re.split(r"([\r\x08])", line):
            if piece in ("\r", "\b"):
                at = 0 if piece == "\r" else max(at - 1, 0)
            else:
                written, at = written[:at] + piece + written[at + len(piece) :], at + len(piece)
        lines.append(written.rstrip())
    return "\n".join(lines).strip("\n")
