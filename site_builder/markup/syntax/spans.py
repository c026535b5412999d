"""Finds what Markdown must not touch in a run of text: code, math, commands and addresses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from site_builder.markup.syntax import foreign
from site_builder.markup.syntax.citations import CITATION
from site_builder.markup.syntax.macros import DEFINER, read_definition

COMMANDS = "py|claim|eqref|ref|label"

_START = re.compile(
    rf"""(?P<command>\\(?:{COMMANDS})\{{)
      | (?P<macro>{DEFINER.pattern})
      | (?P<foreign>(?-x:{foreign.INLINE.pattern}))
      | (?P<citation>(?-x:{CITATION.pattern}))
      | (?P<bracket>\\[(\[])
      | (?P<escape>\\[!-/:-@\[-`{{-~\n])
      | (?P<code>`+)
      | (?P<dollar>\$+)
      | (?P<comment><!--(?:-?>|.*?-->))
      | (?P<verbatim><(?P<tag>code|kbd|pre|script|style)\b.*?</(?P=tag)>
          | </?[a-zA-Z][\w-]*(?:\s+[\w:-]+(?:\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>$]+))?)*\s*/?>
          | <[a-zA-Z][\w+.-]+:[^\s<>]*>
          | https?://[^\s<>`|\\\[\]]+)
      | (?P<spaced>\]\((?:[^()<>"\s\\]|\(\w*\))+(?:\ +(?:[^()<>"\s\\]|\(\w*\))+)+?
          \.[a-zA-Z]\w{{0,7}}(?:\#[^\s()]*)?(?=\)|\ +"))
      | (?P<address>\]\((?:<[^<>\n]*>|(?:\\py\{{[^{{}}]*\}}|\([^()\s]*\)|[^()\s`<\[\]])*))
      | (?P<footnote>\[\^[^\]\s]+\](?!\())""",
    re.X | re.S,
)
_COMMAND = re.compile(rf"\\({COMMANDS})\{{")
_TEX = re.compile(rf"\\(?!(?:{COMMANDS})\b)[a-zA-Z]|[\^_]\{{|\w\^[\w*]|\b[a-zA-Z]_\w\b")
_PRICE_THEN_WORDS = re.compile(r"\s*\d[\d,.]*[kmM;]?\s+\(?[a-zA-Z]{2,},?\s+[\w(\"]")
_COMMON_WORD = re.compile(r"(?<!\S)(?:a[nst]|and|each|for|i[fns]|o[fnr]|per|the|to|with)(?!\S)")
_STARTS_AS_TEX = re.compile(
    rf"\$\\(?!(?:{COMMANDS})\b)[a-zA-Z]"
    r"|(?<![\w)\]])\$(?:[\d.(-]*[a-zA-Z]?\)?\^[\w{\\(-]"
    r"|\d*[a-zA-Z](?:_[\w{\\]\b|_[{\\]| ?[=<>+] ?[\w\\]))"
)
_ENDS_AS_TEX = re.compile(r"\w(?:\^\w+|[\^_]\{[^{}]*\})\$$")
_SPACED_FORMULA = re.compile(r" (?:[a-zA-Z]|(?!.*[a-zA-Z]{2})(?=.*[a-zA-Z]).+[=+<>(].+) ")
_INSIDE_MATH = re.compile(r"\\(?:py|claim)\{|\\.|[{}$`]", re.S)
# As Quarto writes it, and as MyST does.
_LABEL_AFTER = re.compile(r" *(?:\{#([\w:.-]+)\}|\((eq[\w:.-]+|[a-z]+[_:-][\w:.-]+)\) *$)", re.M)
_RATING = re.compile(r"[),]| *\| *\$")  # what follows $$ as a price band, not a formula
_INSIDE_PYTHON = re.compile(r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[{}]""")


@dataclass(frozen=True)
class Span:
    """`kind` is a command's name, or one of: code, math, display, escape, comment, address,
    footnote, citation, foreign, macro, unclosed, unopened.
    `content` is the span without its delimiters."""

    kind: str
    start: int
    end: int
    content: str


def find_spans(text: str) -> Iterator[Span]:
    position = 0
    while match := _START.search(text, position):
        span = _span_at(text, match)
        position = span.end if span else match.end()
        if span:
            yield span


def find_commands(text: str) -> Iterator[Span]:
    """Only the builder's commands, for text that is TeX, Python or an address."""
    position = 0
    while match := _COMMAND.search(text, position):
        span = _command(text, match.start(), match.end())
        position = span.end
        yield span


def _span_at(text: str, match: re.Match[str]) -> Span | None:
    start, end = match.span()
    found = match[0]
    match match.lastgroup:
        case "command":
            return _command(text, start, end)
        case "bracket":
            return _bracketed(text, start) or Span("escape", start, end, found[1])
        case "escape":
            return Span("escape", start, end, found[1])
        case "code":
            return _code(text, start, found)
        case "dollar":
            return _dollars(text, start, found)
        case "footnote":
            return Span("footnote", start, end, found[2:-1])
        case "macro":
            definition = read_definition(text, start)
            return definition and Span("macro", start, definition.end, text[start : definition.end])
        case "spaced":  # a file's name with spaces, which CommonMark wants between < and >
            return Span("address", start, end, f"](<{found[2:]}>")
        case "comment" | "address" | "citation" | "foreign" as kind:
            return Span(kind, start, end, found)
    return None


def _command(text: str, start: int, opened: int) -> Span:
    depth = 1
    for match in _INSIDE_PYTHON.finditer(text, opened):
        depth += {"{": 1, "}": -1}.get(match[0], 0)
        if depth == 0:
            name = text[start + 1 : opened - 1]
            return Span(name, start, match.end(), text[opened : match.start()])
    return Span("unclosed", start, opened, text[start:opened])


def _code(text: str, start: int, ticks: str) -> Span | None:
    opened = start + len(ticks)
    close = re.compile(f"(?<!`){ticks}(?!`)").search(text, opened)
    if not close:
        return None
    code = text[opened : close.start()].replace("\n", " ")
    padded = code.startswith(" ") and code.endswith(" ") and code.strip()
    return Span("code", start, close.end(), code[1:-1] if padded else code)


def _bracketed(text: str, start: int) -> Span | None:
    r"""\(...\) and \[...\] are escaped brackets on GitHub, so they need TeX inside to be math."""
    kind, closer = ("math", r"\)") if text[start + 1] == "(" else ("display", r"\]")
    end = text.find(closer, start)
    tex = text[start + 2 : end]
    if end > 0 and (_TEX.search(tex) or "=" in tex or (kind == "math" and len(tex) == 1)):
        return Span(kind, start, end + 2, tex)
    return None


def _dollars(text: str, start: int, dollars: str) -> Span | None:
    opened = start + len(dollars)
    if dollars == "$$":
        if _RATING.match(text, opened):
            return None
        if close := re.compile(r"(?<![\\$])\$\$|(?<=\\\\)\$\$").search(text, opened):
            tex = text[opened : close.start()]
            if label := _LABEL_AFTER.match(text, close.end()):
                return Span(
                    "display", start, label.end(), rf"{tex} \label{{{label[1] or label[2]}}}"
                )
            return Span("display", start, close.end(), tex)
        return Span("unclosed", start, opened, dollars)
    if dollars != "$":
        return None
    if quoted := re.compile(r"`([^`]+)`\$").match(text, opened):
        return Span("math", start, quoted.end(), quoted[1])
    end = _next_dollar(text, opened)
    if end and _is_math(text, start, end) and not _opens_another(text, start, end):
        return Span("math", start, end + 1, text[opened:end])
    if _STARTS_AS_TEX.match(text, start):
        return Span("unclosed", start, opened, dollars)
    if _ENDS_AS_TEX.search(text, max(start - 12, 0), opened):
        return Span("unopened", start, opened, dollars)
    return None


def _opens_another(text: str, start: int, end: int) -> bool:
    """As the second dollar does in `$x^2 is small and $y$ is not`."""
    if text[start + 1].isspace() or text[end - 1] not in " \n(" or text[end + 1 : end + 2] in " \n":
        return False
    close = _next_dollar(text, end + 1)
    return bool(close and not text[close - 1].isspace() and _is_math(text, end, close))


def _next_dollar(text: str, position: int) -> int | None:
    """The next dollar outside braces or, if the braces do not balance, the next of all."""
    depth, first = 0, None
    while (match := _INSIDE_MATH.search(text, position)) and match[0] != "`":
        position = match.end()
        if len(match[0]) > 2:
            position = _command(text, match.start(), position).end
        elif match[0] == "$":
            if depth <= 0:
                return match.start()
            first = first or match.start()
        else:
            depth += {"{": 1, "}": -1}.get(match[0], 0)
    return first


def _is_math(text: str, start: int, end: int) -> bool:
    """Tells a formula from the text between two prices, shell variables or R's df$columns."""
    before, inside, after = text[start - 1 : start], text[start + 1 : end], text[end + 1 : end + 2]
    if not inside:
        return False
    reads_on = inside[-1].isspace() or after.isalnum() or _COMMON_WORD.search(inside)
    if _PRICE_THEN_WORDS.match(inside) and reads_on:
        return False
    two_prices = inside[0].isdigit() and after.isdigit()
    two_columns = " " in inside and re.fullmatch("[a-zA-Z]{3}", before + inside[0] + after)
    two_names = after.isalpha() and _COMMON_WORD.search(inside)
    if (two_prices or two_columns or two_names) and "\\" not in inside:
        return False
    if _TEX.search(inside) or (_SPACED_FORMULA.fullmatch(inside) and not after.isdigit()):
        return True
    if inside != inside.strip() or after.isdigit():
        return False
    if len(inside) == 1:
        return True
    runs_on = inside[-1] in "/:-–—,=*_" and (after.isalpha() or after in ("\\", ".", "{"))
    unit_in_brackets = inside[0] in ')/,;"' or inside[-1] in '("'
    trails_a_number = before.isdigit() and not inside[0].isalpha()
    return not (runs_on or unit_in_brackets or trails_a_number)
