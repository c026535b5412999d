"""Python-Markdown and its extensions, set up to convert one paragraph or table at a time."""

import functools
import importlib
import re
from typing import Any

from markdown import Extension, Markdown

Links = dict[str, tuple[str, str | None]]

_BLOCK_PARSERS = "indent code hashheader setextheader hr olist ulist quote reference"
# Each extension costs time to load and to run, so it is used only on text that may need it.
_NEEDED_FOR = {
    "markdown.extensions.attr_list": re.compile(r"[)\]]\{"),
    "pymdownx.emoji": re.compile(r":[\w+-]+:"),
    "pymdownx.magiclink": re.compile(r"://|www\.|@"),
    "pymdownx.tilde": re.compile("~~"),
}


def convert(text: str, links: Links, *, table: bool, smart_quotes: bool) -> str:
    """A table's HTML, or a paragraph's without its <p>."""
    names = [name for name, sign in _NEEDED_FOR.items() if sign.search(text)]
    names += ["markdown.extensions.tables"] * table + ["markdown.extensions.smarty"] * smart_quotes
    converter = _converter(*names)
    converter.reset()
    converter.references.update(links)
    return converter.convert(text).removeprefix("<p>").removesuffix("</p>")


@functools.cache
def _converter(*names: str) -> Markdown:
    converter = Markdown(extensions=[_extension(name) for name in names], output_format="html")
    converter.preprocessors.deregister("html_block")
    for name in _BLOCK_PARSERS.split():
        converter.parser.blockprocessors.deregister(name)
    for name in ("reference", "image_reference"):
        # As on GitHub, "[1] [2]" is two links, not one.
        reference: Any = converter.inlinePatterns[name]
        reference.RE_LINK = re.compile(r"\[([^\]]*)\]")
    if "attr_list" in converter.treeprocessors:
        # Only as in ![a](b){width=50%}. Braces that end a cell or a paragraph are text.
        attributes: Any = converter.treeprocessors["attr_list"]
        attributes.HEADER_RE = attributes.BLOCK_RE = re.compile("(?!)")
        attributes.INLINE_RE = re.compile(r"\{:? *((?:[.#]|[\w-]+=)[^\n]*)\}")
    return converter


def _extension(name: str) -> Extension:
    module = importlib.import_module(name)
    settings: dict[str, Any] = {}
    if name == "pymdownx.emoji":
        settings = {"emoji_index": module.gemoji, "emoji_generator": module.to_alt}
    elif name == "pymdownx.tilde":
        settings = {"subscript": False}
    elif name == "markdown.extensions.smarty":
        settings = {"smart_dashes": False}
    extension: Extension = module.makeExtension(**settings)
    return extension
