"""Running text. Code and formulas are held aside while the rest is rewritten."""

import re
from collections.abc import Callable
from html import unescape

from site_builder.importing.attributes import BRACES, Attributes
from site_builder.importing.context import Context
from site_builder.importing.formulas import formula
from site_builder.importing.pieces import anchor
from site_builder.importing.references import OUTWARD, citation, image, link, reference
from site_builder.importing.roles import role, shortcode, value
from site_builder.markup.syntax.spans import Span, find_spans

WORDS = r"(?:[^\[\]]|\[(?:[^\[\]]|\[[^\[\]]*\])*\])*"
ADDRESS = r"""\(\s*(?P<address><[^<>]*>|(?:[^()"]|\([^()]*\))*?)(?:\s+(?:"[^"]*"|'[^']*'))?\s*\)"""
_LINK = re.compile(rf"(?P<image>!?)\[(?P<words>{WORDS})\]{ADDRESS}(?P<braces>{BRACES})?")
_CLASSED = re.compile(rf"\[({WORDS})\]({BRACES})")
_NOTE = re.compile(rf"\^\[({WORDS})\]")
_DEFINITION = re.compile(r"(?m)^( {0,3}\[(?!\^)[^\[\]]+\]: *)(\S+)")
_HELD = re.compile("\ue000(\\d+)\n*\ue001")
_ROLE = re.compile(r"\{([a-zA-Z][\w:-]*)\}$")
_LABEL_AFTER = re.compile(r" *\(([^\s()]+)\) *(?=\n|$)")
_ENVIRONMENT = re.compile(
    r"(?ms)^[ >]*\\begin\{((?:align|equation|gather|eqnarray|multline)\*?)\}.*?\\end\{\1\}"
)
_EMBED = re.compile(
    r"(?is)<(iframe|script|object|embed|link)\b[^>]*\b(?:src|href|data)=[\"']([^\"']*)[^>]*>(?:.*?</\1>)?"
)
_TAG = re.compile(
    r"""(?is)<(img|a|source|video|audio)\b[^<>]*?\s(?:src|href)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))[^<>]*>"""
)
_SCRIPTS = {
    "sub": re.compile(r"(?<=[\w)])~([\w+-]+)~(?!~)"),
    "sup": re.compile(r"(?<![\[^])\^([\w+−.,-]+)\^"),
}


def convert_text(context: Context, text: str, line: int) -> str:
    return _Text(context, line).converted(text)


class _Text:
    def __init__(self, context: Context, line: int) -> None:
        self.context, self.line, self.held = context, line, list[str]()

    def converted(self, text: str) -> str:
        text = self._holding_spans(_ENVIRONMENT.sub(_as_display, self._substituted(text)))
        steps: list[tuple[re.Pattern[str], Callable[[re.Match[str], int], str]]] = [
            (_EMBED, self._embed),
            (_TAG, self._tag),
            (_LINK, self._link),
            (_DEFINITION, self._definition),
            (_CLASSED, self._classed),
            (re.compile(r"\ue000\d+\ue001ref\(([^()]+)\)"), self._bookdown),
            (_NOTE, self._note),
        ]
        for pattern, rewrite in steps:
            text = self._each(pattern, rewrite, text)
        for tag, pattern in _SCRIPTS.items() if self.context.is_quarto else ():
            text = pattern.sub(rf"<{tag}>\1</{tag}>", text)
        return self._restored(text)

    def _substituted(self, text: str) -> str:
        known = (
            self.context.setting("myst.substitutions", "substitutions", "parse.myst_substitutions")
            or {}
        )
        return re.sub(r"\{\{ *(\w+) *\}\}", lambda at: str(known.get(at[1], at[0])), text)

    def _each(
        self, pattern: re.Pattern[str], rewrite: Callable[[re.Match[str], int], str], text: str
    ) -> str:
        return pattern.sub(
            lambda at: self._hold(rewrite(at, self.line + text.count("\n", 0, at.start())), at[0]),
            text,
        )

    def _hold(self, finished: str, typed: str) -> str:
        """Its mark has as many lines as it had, so that later notes have the right line."""
        self.held.append(self._restored(finished))
        return f"\ue000{len(self.held) - 1}" + "\n" * typed.count("\n") + "\ue001"

    def _restored(self, text: str) -> str:
        return _HELD.sub(lambda at: self.held[int(at[1])], text)

    def _holding_spans(self, text: str) -> str:
        pieces, position = [], 0
        for span in find_spans(text):
            typed, before, end = text[span.start : span.end], text[position : span.start], span.end
            if span.start < position or span.kind in ("address", "footnote") or typed == "^[":
                continue
            line = self.line + text.count("\n", 0, span.start)
            named = (
                _ROLE.search(before) if span.kind == "code" and not self.context.is_quarto else None
            )
            after = (
                _LABEL_AFTER.match(text, end)
                if span.kind == "display" and not self.context.is_quarto
                else None
            )
            if named:
                before, finished = (
                    before[: named.start()],
                    role(self.context, named[1], span.content, line),
                )
            elif after and not after[1].isdigit():
                tex, end = f"{span.content} \\label{{{after[1]}}}\n", after.end()
                finished = formula(self.context, tex, line, is_display=True)
            else:
                finished = self._span(span, typed, line)
            pieces += [before, self._hold(finished, typed)]
            position = end
        return "".join(pieces) + text[position:]

    def _span(self, span: Span, typed: str, line: int) -> str:
        context = self.context
        match span.kind:
            case "math" | "display":
                return formula(context, span.content, line, is_display=span.kind == "display")
            case "macro":
                return formula(context, span.content, line, is_display=False)
            case "citation":
                return citation(context, typed, line)
            case "ref" | "eqref":
                return reference(context, span.content, line, bare=True)
            case "foreign" if typed.startswith("{{<"):
                return shortcode(context, typed, line)
            case "foreign" if typed.startswith("`{python}"):
                return value(context, typed[9:-1], line)
            case "foreign" if typed.startswith("{"):
                name, _, content = typed[1:-1].partition("}`")
                return role(context, name, content, line)
            case "foreign" | "code" if re.match(r"`\{?r\}? \S", typed) and context.is_quarto:
                context.note(line, "R is not run, so this value is shown as code")
                return f"`{typed[1:-1].partition(' ')[2]}`"
            case "label":
                return anchor(context.define(span.content, "", "here"))
            case "unclosed" | "unopened" | "py" | "claim":
                return re.sub(r"[$\\]", r"\\\g<0>", typed)
        return typed

    def _link(self, found: re.Match[str], line: int) -> str:
        address, given = (
            self._restored(found["address"]).strip("<>"),
            Attributes.read(found["braces"] or ""),
        )
        address = re.sub(r"\\(?=\W|_)", "", address)
        if found["image"]:
            alt = given.values.get("fig-alt") or given.values.get("alt") or found["words"]
            shown = image(
                self.context, address, self._restored(alt), line, given.values.get("width", "")
            )
            return (
                anchor(self.context.define(given.name, "", "this picture")) if given.name else ""
            ) + shown
        badge = _LINK.fullmatch(found["words"].strip())
        is_badge = badge and badge["image"] and OUTWARD.match(badge["address"])
        words = (
            badge["words"] if badge and is_badge else self._each(_LINK, self._link, found["words"])
        )
        return link(self.context, words, address, line)

    def _address(self, address: str, line: int) -> str:
        """Where a link to it leads in the book, or nothing."""
        return (
            link(self.context, "_", address, line)
            .removeprefix("[_](")
            .removesuffix(")")
            .strip("<>_")
        )

    def _definition(self, found: re.Match[str], line: int) -> str:
        return (
            found[0]
            if OUTWARD.match(found[2].lstrip("<"))
            else found[1] + (self._address(found[2], line) or "#")
        )

    def _tag(self, found: re.Match[str], line: int) -> str:
        at = next(at for at in (2, 3, 4) if found[at] is not None)
        address = unescape(found[at]).strip()
        if found[1].lower() == "a":
            own = found[at] if OUTWARD.match(address) else self._address(address, line) or "#"
        elif address.startswith(("data:", "attachment:")):
            own = found[at]
        elif OUTWARD.match(address) or not (own := self.context.asset(address) or ""):
            alt = re.search(r"""alt=(["'])(.*?)\1""", found[0], re.S)
            if not OUTWARD.match(address):
                self.context.note(line, f"the file '{address}' is not there")
                return f"<em>Missing: {address}.</em> {alt[2] if alt else ''}"
            self.context.note(line, f"{address} is on another host, so it is now a link")
            return f'<a href="{found[at]}">{alt[2] if alt and alt[2] else found[at]}</a>'
        return (
            found.string[found.start() : found.start(at)]
            + own
            + found.string[found.end(at) : found.end()]
        )

    def _embed(self, found: re.Match[str], line: int) -> str:
        address = found[2]
        if copy := not OUTWARD.match(address) and self.context.asset(address):
            return found[0].replace(address, copy)
        self.context.note(
            line,
            f"a page asks nothing of another host, so the <{found[1]}> of {address} is now a link",
        )
        return f'<a href="{address}">{address}</a>' if OUTWARD.match(address) else address

    def _classed(self, found: re.Match[str], line: int) -> str:
        given, words = Attributes.read(found[2]), found[1]
        if given.is_hidden:
            return ""
        mark = anchor(self.context.define(given.name, "", "here")) if given.name else ""
        if tag := next(
            (tag for name, tag in (("underline", "u"), ("mark", "mark")) if name in given.classes),
            None,
        ):
            return f"{mark}<{tag}>{words}</{tag}>"
        style = given.values.get("style", "")
        return mark + (
            f'<span style="{style}">{words}</span>' if style and "url" not in style else words
        )

    def _bookdown(self, found: re.Match[str], line: int) -> str:
        return reference(self.context, found[1], line, bare=True)

    def _note(self, found: re.Match[str], line: int) -> str:
        self.context.footnotes.append(" ".join(self._restored(found[1]).split()))
        return f"[^note-{len(self.context.footnotes)}]"


def _as_display(found: re.Match[str]) -> str:
    before = found.string[: found.start()]
    if before.count("$$") % 2 or before.rstrip().endswith(("$", "\\[")):
        return found[0]
    margin, mark, rest = found[0].partition("\\")
    return f"{margin}$${mark}{rest}$$"
