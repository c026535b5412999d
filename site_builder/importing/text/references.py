"""References, links and images, as our Markdown."""

import re
from html import escape

from site_builder.importing.context import Context, Target
from site_builder.importing.text.addresses import (
    address_of,
    destination_of,
    is_outward,
    shown_from,
)
from site_builder.markup.computing.values import in_markdown

_NUMBER = re.compile(r"%s|\{number\}")


def reference(
    context: Context,
    name: str,
    line: int,
    words: str = "",
    *,
    bare: bool = False,
    is_equation: bool = False,
) -> str:
    """`words` may hold %s for the number. A `bare` one has no noun before that."""
    if not (target := context.target(name, is_equation=is_equation)):
        context.note(line, f"nothing is labelled '{name}', so this refers to nothing")
        return words or in_markdown(f"[{name}]")
    if target.noun and (not words or _NUMBER.search(words)):
        command = "eqref" if target.noun == "Equation" else "ref"
        words = words or ("%s" if bare else context.whole.say(f"name.{target.noun.lower()}", "%s"))
        words = _NUMBER.sub(lambda _: f"\\{command}{{{target.label}}}", words)
        return words.replace("{name}", target.words)
    words = _NUMBER.sub(lambda _: target.words, words).replace("{name}", target.words)
    return link_to(context, target, words)


def link_to(context: Context, target: Target, words: str = "") -> str:
    return f"[{words or target.words}]({address_of(context, target.page, target.label)})"


def link(context: Context, words: str, address: str, line: int) -> str:
    if not (there := destination_of(context, address, line)):
        return words or in_markdown(address)
    if there.name and not words:
        return reference(context, there.name, line)
    written = f"<{there.address}>" if is_outward(there.address) else there.address
    return f"[{words or there.words}]({written})"


def image(
    context: Context,
    address: str,
    alt: str,
    line: int,
    width: str = "",
    *,
    is_centred: bool = False,
) -> str:
    alt = " ".join(alt.split())
    if is_outward(address):
        context.note(line, f"the image {address} is on another host, so it is now a link")
        return f"[{alt or 'Image'}](<{address}>)"
    if not (copy := shown_from(context, address)):
        context.note(line, f"the image '{address}' is not there")
        return f"*Missing image: {in_markdown(address)}.* {alt}".strip()
    if copy.lower().endswith(".pdf"):
        context.note(line, f"a page cannot show '{address}', so it is now a link")
        return f"[{alt or address}]({copy})"
    if copy.lower().endswith((".mp4", ".webm")):
        return f'<video src="{copy}" controls aria-label="{escape(alt)}"></video>'
    size = re.fullmatch(r"([\d.]+)\s*(%|px|in|cm|em|pt)?", width)
    marks = [".centred"] if is_centred else []
    if size:
        marks.append(f'style="width:{size[1]}{size[2] or "px"}"')
    alt = re.sub(r"[][]", "", alt)
    return f"![{alt}]({copy})" + (f"{{{' '.join(marks)}}}" if marks else "")
