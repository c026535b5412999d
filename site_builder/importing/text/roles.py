"""MyST's roles, such as {eq}`name`, and Quarto's shortcodes and inline code."""

import re
import shlex
from html import escape

from site_builder.importing.context import Context
from site_builder.importing.source.settings import setting_in
from site_builder.importing.text.citations import citation
from site_builder.importing.text.formulas import formula
from site_builder.importing.text.references import link, link_to, reference
from site_builder.markup.computing.values import in_markdown

_TITLED = re.compile(r"(?s)(.*?)\s*<([^<>]+)>")
_TAGS = {"sub": "sub", "subscript": "sub", "sup": "sup", "superscript": "sup", "kbd": "kbd"}
_TAGS |= {"u": "u", "underline": "u", "del": "del", "strike": "del", "emphasis": "em"}


def role(context: Context, name: str, content: str, line: int) -> str:
    content, kind = " ".join(content.split()), name.lower().partition(":")[0]
    titled = _TITLED.fullmatch(content)
    words, aim = (titled[1], titled[2]) if titled else ("", content)
    if kind in ("cite", "footcite"):
        return _cite(context, name, content, line)
    if kind == "ref" and (target := context.target(aim)) and (words or target.noun != "Exercise"):
        return link_to(context, target, words)
    if kind in ("eq", "numref", "prf", "ref"):
        return reference(context, aim, line, words, bare=kind == "eq", is_equation=kind == "eq")
    if kind in ("doc", "download", "any"):
        return link(context, words, aim, line)
    if kind == "math":
        return formula(context, content, line, is_display=False)
    if kind == "eval":
        return value(context, content, line)
    if kind in ("term", "index", "sc", "smallcaps", "abbr"):
        return words or content
    if kind in _TAGS:
        return f"<{_TAGS[kind]}>{escape(content)}</{_TAGS[kind]}>"
    if kind not in ("code", "file", "samp", "command", "literal"):
        context.note(line, f"the role {{{name}}} has no counterpart here, and is shown as code")
    return f"`{content}`"


def _cite(context: Context, name: str, content: str, line: int) -> str:
    keys = re.findall(r"[^\s,;]+", content)
    cited = [f"@{{{key}}}" if re.search(r"[^\w:.-]", key) else f"@{key}" for key in keys]
    if name.endswith((":t", ":ts")):  # as part of the sentence
        return "; ".join(citation(context, each, line) for each in cited)
    return citation(context, f"[{'; '.join(cited)}]", line)


def value(context: Context, expression: str, line: int) -> str:
    if context.whole.runs and context.page.file.endswith(".md"):
        return f"\\py{{{expression.strip()}}}"
    context.note(line, "this value is not computed, and is shown as code")
    return f"`{expression.strip()}`"


def shortcode(context: Context, typed: str, line: int) -> str:
    try:
        name, first, *_ = [*shlex.split(typed[3:-3]), "", ""]
    except ValueError:
        name = first = ""
    known = {"meta": context.setting(first), "var": setting_in(context.setting("variables"), first)}
    if known.get(name) is not None:
        return str(known[name])
    if name == "video":
        context.note(line, f"the video {first} is now a link")
        return link(context, "Video", first, line)
    if name == "kbd":
        return f"<kbd>{escape(first)}</kbd>"
    if name == "pagebreak":
        return ""
    context.note(line, f"the shortcode '{name}' has no counterpart here, and is shown as typed")
    return in_markdown(typed)
