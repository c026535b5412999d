"""Python-Markdown and its extensions, set up to convert one paragraph or table at a time."""

import functools
import re
from html import escape
from typing import Any

import pygments
from markdown import Markdown
from pygments.formatters.html import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound
from pymdownx import emoji

Links = dict[str, tuple[str, str | None]]

_BLOCK_PARSERS = "indent code table hashheader setextheader hr olist ulist quote reference"
_FORMATTER = HtmlFormatter(nowrap=True)


def convert_text(text: str, links: Links, smart_quotes: bool) -> str:
    return _convert("paragraph", text, links, smart_quotes).removeprefix("<p>").removesuffix("</p>")


def convert_table(text: str, links: Links, smart_quotes: bool) -> str:
    return _convert("table", text, links, smart_quotes)


def _convert(kind: str, text: str, links: Links, smart_quotes: bool) -> str:
    converter = _converter(kind, smart_quotes)
    converter.reset()
    converter.references.update(links)
    return converter.convert(text)


@functools.cache
def _converter(kind: str, smart_quotes: bool) -> Markdown:
    settings: dict[str, dict[str, Any]] = {
        "tables": {},
        "attr_list": {},
        "pymdownx.magiclink": {},
        "pymdownx.tilde": {"subscript": False},
        "pymdownx.emoji": {"emoji_index": emoji.gemoji, "emoji_generator": emoji.to_alt},
    }
    if smart_quotes:
        settings["smarty"] = {"smart_dashes": False}
    converter = Markdown(
        extensions=list(settings), extension_configs=settings, output_format="html"
    )
    converter.preprocessors.deregister("html_block")
    for name in set(_BLOCK_PARSERS.split()) - {kind}:
        converter.parser.blockprocessors.deregister(name)
    return converter


def highlight(code: str, info: str) -> str:
    """A code block. As on GitHub, a language that is not known is set plain."""
    language = re.match(r"[{.\s]*([\w+#-]*)", info)
    body = escape(code, quote=False)
    if language and (lexer := _lexer(language[1].lower())):
        body = pygments.highlight(code, lexer, _FORMATTER).removesuffix("\n")
    return f'<div class="highlight"><pre tabindex="0"><code>{body}</code></pre></div>'


@functools.cache
def _lexer(language: str) -> Any:
    try:
        return get_lexer_by_name(language, stripnl=False) if language else None
    except ClassNotFound:
        return None
