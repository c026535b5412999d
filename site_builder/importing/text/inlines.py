"""Running text. Each finished piece is held aside, so that no later step rewrites it again."""

import re
from collections.abc import Callable
from functools import partial

from site_builder.importing.attributes import BRACES, Attributes
from site_builder.importing.context import Context
from site_builder.importing.source.settings import as_list
from site_builder.importing.spelling import anchor_for
from site_builder.importing.text import html_tags
from site_builder.importing.text.addresses import destination_of, is_outward
from site_builder.importing.text.brackets import with_undefined_escaped
from site_builder.importing.text.formulas import (
    with_environments_displayed,
    with_spaced_formulas_marked,
)
from site_builder.importing.text.references import image, link, reference
from site_builder.importing.text.spans import converted_spans

_WORDS = r"(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*\])*\])*"  # with brackets, two deep
_ADDRESS = r"""(?P<address><[^<>]*>|(?:[^()"]|\([^()]*\))*?)(?:\s+(?:"[^"]*"|'[^']*'))?"""
LINK = re.compile(rf"(?P<image>!?)\[(?P<words>{_WORDS})\]\(\s*{_ADDRESS}\s*\)(?P<braces>{BRACES})?")
_CLASSED = re.compile(rf"\[({_WORDS})\]({BRACES})")
_NOTE = re.compile(rf"\^\[({_WORDS})\]")
_DEFINITION = re.compile(r"(?m)^( {0,3}\[(?!\^)[^\[\]]+\]: *)(\S+)")
_HELD = re.compile("\ue000(\\d+)\n*\ue001")
_BOOKDOWN_REFERENCE = re.compile(r"\ue000\d+\ue001ref\(([^()]+)\)")  # Its \@ is held by then.
_VERBATIM = re.compile(r"(?is)<(code|kbd|pre|script|style)\b.*?</\1>")
# Tags, addresses and rules are matched too, so that their hyphens are passed over.
_DASH = re.compile(r"(?m)<[^<>]*>|\w+://\S+|^[-|:> \t]+$|(-{2,})")
_DASHES = {"--": "–", "---": "—"}
_PANDOC_SCRIPTS = {
    "sub": re.compile(r"(?<=[\w)])~([\w+-]+)~(?!~)"),
    "sup": re.compile(r"(?<![\[^])\^([\w+−.,-]+)\^"),
}

Rewrite = Callable[[re.Match[str], int], str]  # of what was found, and its line


def convert_text(context: Context, text: str, line: int) -> str:
    return _Text(context, line).converted(text)


class _Text:
    def __init__(self, context: Context, line: int) -> None:
        self.context, self.line = context, line
        self.held: list[str] = []

    def converted(self, text: str) -> str:
        text = with_environments_displayed(self._substituted(text))
        if not self.context.is_quarto:
            text = with_spaced_formulas_marked(text)
        text = self._holding_spans(text)
        steps: list[tuple[re.Pattern[str], Rewrite]] = [
            (html_tags.EMBED, partial(html_tags.embed, self.context)),
            (html_tags.TAG, partial(html_tags.tag, self.context)),
            (_VERBATIM, lambda found, line: found[0]),
            (LINK, self._link),
            (_CLASSED, self._classed),
            (_BOOKDOWN_REFERENCE, self._bookdown_reference),
            (_NOTE, self._note),
        ]
        for pattern, rewrite in steps:
            text = self._holding_each(pattern, rewrite, text)
        text = with_undefined_escaped(self.context, text)
        text = self._holding_each(_DEFINITION, self._definition, text)
        return self._restored(self._with_typography(text))

    def _with_typography(self, text: str) -> str:
        """Pandoc's dashes, subscripts and superscripts. MyST has the dashes if it is asked."""
        extensions = as_list(self.context.setting("parse.myst_enable_extensions"))
        if self.context.is_quarto or "replacements" in extensions:
            text = _DASH.sub(lambda found: _DASHES.get(found[1], found[0]), text)
        if self.context.is_quarto:
            for tag, pattern in _PANDOC_SCRIPTS.items():
                text = pattern.sub(rf"<{tag}>\1</{tag}>", text)
        return text

    def _substituted(self, text: str) -> str:
        places = ("myst.substitutions", "substitutions", "parse.myst_substitutions")
        known = self.context.setting(*places) or {}
        return re.sub(r"\{\{ *(\w+) *\}\}", lambda found: str(known.get(found[1], found[0])), text)

    def _holding_spans(self, text: str) -> str:
        pieces, position = [], 0
        for start, end, finished in converted_spans(self.context, text, self.line):
            pieces += [text[position:start], self._hold(finished, text[start:end])]
            position = end
        return "".join(pieces) + text[position:]

    def _holding_each(self, pattern: re.Pattern[str], rewrite: Rewrite, text: str) -> str:
        def held(found: re.Match[str]) -> str:
            line = self.line + text.count("\n", 0, found.start())
            return self._hold(rewrite(found, line), found[0])

        return pattern.sub(held, text)

    def _hold(self, finished: str, typed: str) -> str:
        """Its mark has as many lines as it had, so that later notes have the right line."""
        self.held.append(self._restored(finished))
        return f"\ue000{len(self.held) - 1}" + "\n" * typed.count("\n") + "\ue001"

    def _restored(self, text: str) -> str:
        return _HELD.sub(lambda mark: self.held[int(mark[1])], text)

    def _link(self, found: re.Match[str], line: int) -> str:
        address = re.sub(r"\\(?=\W|_)", "", self._restored(found["address"]).strip("<>"))
        if found["image"]:
            return self._image(found, address, line)
        inner = LINK.fullmatch(found["words"].strip())
        if inner and inner["image"] and is_outward(inner["address"]):  # a badge
            words = inner["words"]
        else:
            words = self._holding_each(LINK, self._link, found["words"])
        return link(self.context, self._with_typography(words), address, line)

    def _image(self, found: re.Match[str], address: str, line: int) -> str:
        given = Attributes.read(found["braces"] or "")
        alt = self._restored(given.value("fig-alt", "alt") or found["words"])
        shown = image(self.context, address, alt, line, given.value("width"))
        return anchor_for(self.context, given.name, "this picture") + shown

    def _definition(self, found: re.Match[str], line: int) -> str:
        if is_outward(found[2].lstrip("<")):
            return found[0]
        there = destination_of(self.context, found[2], line)
        return found[1] + (there.address if there else "#")

    def _classed(self, found: re.Match[str], line: int) -> str:
        words, given = found[1], Attributes.read(found[2])
        if self.context.hides(given):
            return ""
        style = given.value("style")
        if "underline" in given.classes:
            words = f"<u>{words}</u>"
        elif "mark" in given.classes:
            words = f"<mark>{words}</mark>"
        elif style and "url" not in style:
            words = f'<span style="{style}">{words}</span>'
        return anchor_for(self.context, given.name) + words

    def _bookdown_reference(self, found: re.Match[str], line: int) -> str:
        return reference(self.context, found[1], line, bare=True)

    def _note(self, found: re.Match[str], line: int) -> str:
        self.context.footnotes.append(" ".join(self._restored(found[1]).split()))
        return f"[^note-{len(self.context.footnotes)}]"
