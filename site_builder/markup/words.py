"""What plain words become: bare addresses, emoji and curled quotes."""

import functools
import re

from markdown_it.rules_core import StateCore, linkify, smartquotes
from markdown_it.token import Token

from site_builder.markup.syntax.inlines import CommonMark

_MAY_HOLD_AN_ADDRESS = re.compile(r"://|www\.|\w@\w", re.I)
_EMOJI = re.compile(r":[\w+-]+:")


def with_words_set(tokens: list[Token], *, smart_quotes: bool) -> list[Token]:
    text = " ".join(token.content for token in tokens if token.type == "text")
    run = Token("inline", "", 0, content=text, children=tokens)
    # The finder of addresses and the table of emoji are slow to load, and most text needs neither.
    if _MAY_HOLD_AN_ADDRESS.search(text):
        linkify(StateCore(text, _linker(), {}, [run]))
    if smart_quotes:
        smartquotes(StateCore(text, _curler(), {}, [run]))
    is_address = False
    for token in run.children or ():
        if token.type == "text" and not is_address:
            token.content = _EMOJI.sub(_emoji, token.content)
            if smart_quotes:
                token.content = token.content.replace("...", "…")
        is_address = token.type == "link_open" and token.info == "auto"
    return run.children or []


def _emoji(name: re.Match[str]) -> str:
    from emoji import emojize

    return emojize(name[0], language="alias")


@functools.cache
def _curler() -> CommonMark:
    return CommonMark({"typographer": True})


@functools.cache
def _linker() -> CommonMark:
    from site_builder.markup.syntax.bare_addresses import BareAddresses

    linker = CommonMark({"linkify": True})
    linker.linkify = BareAddresses()
    return linker
