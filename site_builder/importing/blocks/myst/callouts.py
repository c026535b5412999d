"""The directives that become callouts, theorems and their kin."""

from site_builder.importing.blocks.myst.reading import Directive
from site_builder.importing.context import Context
from site_builder.importing.spelling import block
from site_builder.importing.text.inlines import convert_text
from site_builder.markup.syntax.kinds import STATEMENTS, TITLES

_NEAREST_KIND = {
    "seealso": "info",
    **dict.fromkeys(("admonition", "topic", "dropdown", "toggle"), "note"),
    **dict.fromkeys(("sidebar", "aside"), "margin"),
    **dict.fromkeys(("criterion", "observation", "property", "notation"), "remark"),
}


def kind_of(name: str) -> str:
    """Nothing, if that directive is no callout."""
    name = name.removeprefix("prf:")
    return _NEAREST_KIND.get(name) or (name if name in TITLES or name in STATEMENTS else "")


def callout(context: Context, given: Directive) -> str:
    kind, classes = kind_of(given.name), given.text("class").split()
    if kind == "note":
        kind = next((name for name in classes if name in TITLES), kind)
    title, body = given.argument, given.body
    if given.name in TITLES and given.name != "margin" and title and not body.strip():
        title, body = "", title  # Then its first line was all that it had to say.
    title = convert_text(context, title, given.line)
    if given.name == "seealso":
        title = title or "See also"
    noun = kind.capitalize() if kind in STATEMENTS else ""
    label = given.label and context.define(given.label, noun, title or f"this {kind}")
    marker = _marker(given)
    if marker != "!!!" and kind == "note":
        title = title or context.whole.say("callout.more")
    return block(kind, context.inside(body, given.body_line), title, label, marker)


def _marker(given: Directive) -> str:
    if given.name not in ("dropdown", "toggle") and "dropdown" not in given.text("class").split():
        return "!!!"
    return "???+" if "open" in given.options and given.text("open").lower() != "false" else "???"
