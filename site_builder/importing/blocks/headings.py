"""Headings: which is the page's title, which have numbers, and what they are called by."""

import re

from site_builder.core.text import slug
from site_builder.importing.attributes import BRACES, Attributes
from site_builder.importing.context import Context
from site_builder.importing.spelling import anchor
from site_builder.importing.text.inlines import convert_text

# As in "2. Lists" or "2.1 Slices", but not "2020 in review" or "2.5 million rows".
_OWN_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2})*[.)] |\d{1,2}(?:\.\d{1,2})+ +[A-Z]")


def heading(context: Context, level: int, typed: str, line: int, targets: list[str]) -> str:
    """`targets` are the names that MyST puts before a heading."""
    braces = re.search(rf"\s*({BRACES})\s*$", typed)
    given = Attributes.read(braces[1] if braces else "")
    words = convert_text(context, typed[: braces.start()] if braces else typed, line).strip()
    is_unnumbered = "-" in given.classes or "unnumbered" in given.classes
    is_title = level == 1 and not context.depth and _meet_top_heading(context, words)
    if not is_title and not context.depth:
        if _OWN_NUMBER.match(words):
            context.whole.self_numbered.add(context.page)
        is_unnumbered |= context.page in context.whole.self_numbered
    if not is_title and len(context.whole.top_headings.get(context.page, [])) > 1:
        level = min(level + 1, 6)  # The first is the page's title, so the rest are its sections.

    noun = _noun(context, level, is_title=is_title, is_unnumbered=is_unnumbered)
    names = [given.name, *targets] if given.name else targets
    unlinked = re.sub(r"\]\(.*?\)|[][]", "", words)
    labels = [context.define(name, "" if at else noun, unlinked) for at, name in enumerate(names)]
    if re.fullmatch(r"[^$<\[\\]+", words):  # Only then is its anchor known before the build.
        context.whole.anchors.setdefault(context.page, set()).add(slug(words))

    marks = [f"#{label}" for label in labels[:1]]
    if is_unnumbered:
        marks.append("-")
    text = f"{'#' * level} {words}" + (f" {{{' '.join(marks)}}}" if marks else "")
    return "\n\n".join([text, *map(anchor, labels[1:])])


def _meet_top_heading(context: Context, words: str) -> bool:
    """Whether it is the page's title: the first, or one that repeats the front matter's."""
    tops = context.whole.top_headings.setdefault(context.page, [])
    repeats_title = context.has_title and [words] == tops[:1] == [context.matter.get("title")]
    if not context.whole.knows_headings and not repeats_title:
        tops.append(words)
    is_title = repeats_title or not context.has_title
    context.has_title = True
    return is_title


def _noun(context: Context, level: int, *, is_title: bool, is_unnumbered: bool) -> str:
    """What a reference calls it, if the book gives it a number."""
    if is_title:
        context.is_numbered &= not is_unnumbered
        return "Chapter" if context.is_numbered else ""
    if is_unnumbered or context.depth:
        return ""
    context.has_section |= level == 2
    return "Section" if level in (2, 3) and context.has_section and context.is_numbered else ""
