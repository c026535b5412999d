"""References, links, images and citations, each pointed at its place in the book."""

import re
from html import escape

from site_builder.core.text import slug
from site_builder.importing.context import Context, Target
from site_builder.importing.project import PAGES, Page, as_list
from site_builder.markup.computing.values import in_markdown
from site_builder.markup.syntax.citations import read_citation

OUTWARD = re.compile(r"(?i)(?:https?|ftp|mailto|tel|doi):|//")
_QUARTOS = re.compile(
    r"(?i)(?:fig|tbl|sec|eq|thm|lem|cor|prp|def|cnj|exm|exr|lst|sol|rem|nte|tip|wrn|imp|cau)-"
)


def reference(
    context: Context, name: str, line: int, words: str = "", *, bare: bool = False
) -> str:
    """`words` may hold %s for the number. A `bare` one has no noun before that."""
    if not (target := context.target(name)):
        context.note(line, f"nothing is labelled '{name}', so this refers to nothing")
        return words or in_markdown(f"[{name}]")
    number = f"\\{'eqref' if target.noun == 'Equation' else 'ref'}{{{target.label}}}"
    if target.noun and (not words or re.search(r"%s|\{number\}", words)):
        pattern = words or ("%s" if bare else f"{target.noun}\xa0%s")
        return re.sub(r"%s|\{number\}", lambda _: number, pattern).replace("{name}", target.words)
    return link_to(
        context, target, re.sub(r"%s|\{number\}|\{name\}", lambda _: target.words, words)
    )


def link_to(context: Context, target: Target, words: str = "") -> str:
    return f"[{words or target.words}]({context.address_of(target.page, target.label)})"


def title_of(context: Context, page: Page) -> str:
    return next(iter(context.whole.top_headings.get(page, [])), page.title or page.name)


def link(context: Context, words: str, address: str, line: int) -> str:
    if OUTWARD.match(address) or address.startswith("www."):
        return f"[{words or address}](<{'https://' * address.startswith('www.')}{address}>)"
    name, _, fragment = address.removeprefix("project:").partition("#")
    page = context.page_at(name) if name else context.page
    target = context.target(fragment if page else name)
    if target and (not name or not page or target.page is page):
        if words:
            return link_to(context, target, words)
        return reference(context, fragment or name, line)
    if page and (name or fragment):
        anchors = context.whole.anchors.get(page, set())
        found = next((each for each in (fragment, slug(fragment)) if each in anchors), "")
        if fragment and not found:
            context.note(line, f"{page.source.name} has no '#{fragment}', so this links to its top")
        return f"[{words or title_of(context, page)}]({context.address_of(page, found)})"
    is_file = name and context.path_of(name).suffix.lower() not in PAGES
    if is_file and (copy := context.asset(name)):
        return f"[{words or name}]({copy})"
    if base := _other_site(context, address):
        return f"[{words or address.partition(':')[2]}](<{base}>)"
    context.note(
        line, f"the link to '{address}' leads to no page or file, so only its words are kept"
    )
    return words or in_markdown(address)


def _other_site(context: Context, address: str) -> str | None:
    site, _, page = address.partition(":")
    known = context.setting("sphinx.config.intersphinx_mapping", "project.references") or {}
    base = next(iter(as_list(known.get(site))), None)
    return f"{str(base).rstrip('/')}/{page}.html" if base and page else None


def image(context: Context, address: str, alt: str, line: int, width: str = "") -> str:
    alt = " ".join(alt.split())
    if OUTWARD.match(address):
        context.note(line, f"the image {address} is on another host, so it is now a link")
        return f"[{alt or 'Image'}](<{address}>)"
    if not (
        copy := address if address.startswith(("data:", "attachment:")) else context.asset(address)
    ):
        context.note(line, f"the image '{address}' is not there")
        return f"*Missing image: {in_markdown(address)}.* {alt}".strip()
    if copy.lower().endswith(".pdf"):
        context.note(line, f"a page cannot show '{address}', so it is now a link")
        return f"[{alt or address}]({copy})"
    if copy.lower().endswith((".mp4", ".webm")):
        return f'<video src="{copy}" controls aria-label="{escape(alt)}"></video>'
    size = re.fullmatch(r"([\d.]+)\s*(%|px|in|cm|em|pt)?", width)
    style = f'{{style="width:{size[1]}{size[2] or "px"}"}}' if size else ""
    alt = re.sub(r"[][]", "", alt)
    return f"![{alt}]({copy}){style}"


def citation(context: Context, typed: str, line: int) -> str:
    """Quarto and MyST refer to figures and the like in the same way."""
    cited, _ = read_citation(typed)
    unknown = [each.key for each in cited if each.key.lower() not in context.whole.keys]
    if not unknown or unknown == ["*"]:
        return typed
    if all(context.target(each.key) or _QUARTOS.match(each.key) for each in cited):
        rest = "" if typed[0] in "[\\" else "".join(typed.partition(" [")[1:])
        parts = (
            reference(
                context, each.key, line, each.before and f"{each.before}\xa0%s", bare=each.year_only
            )
            for each in cited
        )
        return ", ".join(parts) + rest
    if typed[0] in "[\\" or re.search(r"\d\d", unknown[0]):
        context.note(
            line, f"the bibliography has no '{unknown[0]}', so this citation is plain text"
        )
    return re.sub(r"[@\\]", r"\\\g<0>", typed)
