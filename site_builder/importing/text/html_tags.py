"""The tags of HTML that hold an address."""

import re
from html import unescape

from site_builder.importing.context import Context
from site_builder.importing.text.addresses import destination_of, is_outward, shown_from

EMBED = re.compile(
    r"""(?isx) <(?P<tag>iframe|script|object|embed|link)\b[^>]*
    \b(?:src|href|data)=["'](?P<address>[^"']*) [^>]*> (?:.*?</(?P=tag)>)?"""
)
TAG = re.compile(
    r"""(?isx) (?P<before><(?P<tag>img|a|source|video|audio)\b[^<>]*?\s(?:src|href)\s*=\s*)
    (?P<value>"[^"]*"|'[^']*'|[^\s>]+) (?P<after>[^<>]*>)"""
)
_OPEN_LINK = re.compile(r"(?i)<a\b[^<>]*>\s*$")
_ALT = re.compile(r"""(?s)alt=(["'])(.*?)\1""")


def tag(context: Context, found: re.Match[str], line: int) -> str:
    quote = found["value"][0] if found["value"][0] in "\"'" else ""
    typed = found["value"].strip(quote)
    address = unescape(typed).strip()
    if found["tag"].lower() == "a":
        there = destination_of(context, address, line)
        own = there.address if there else "#"
    elif not (own := shown_from(context, address) or ""):
        alt = said[2] if (said := _ALT.search(found[0])) else ""
        if is_outward(address) and _OPEN_LINK.search(found.string, 0, found.start()):
            return alt or "Link"  # It is a badge, and a link of its own would cover the real one.
        return _not_shown(context, typed, alt, line)
    if own == address:
        return found[0]
    return f"{found['before']}{quote}{own}{quote}{found['after']}"


def _not_shown(context: Context, typed: str, alt: str, line: int) -> str:
    address = unescape(typed).strip()
    if is_outward(address):
        context.note(line, f"{address} is on another host, so it is now a link")
        return f'<a href="{typed}">{alt or typed}</a>'
    context.note(line, f"the file '{address}' is not there")
    return f"<em>Missing: {address}.</em> {alt}"


def embed(context: Context, found: re.Match[str], line: int) -> str:
    address = found["address"]
    if copy := shown_from(context, address):
        return found[0].replace(address, copy)
    what = f"the <{found['tag']}> of {address}"
    context.note(line, f"a page asks nothing of another host, so {what} is now a link")
    return f'<a href="{address}">{address}</a>' if is_outward(address) else address
