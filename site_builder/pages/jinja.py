"""The Jinja environment that every template is rendered in."""

from pathlib import Path

from jinja2 import BytecodeCache, Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from site_builder.core.strings import numeral, say_html


def environment(folder: Path, compiled: BytecodeCache | None = None) -> Environment:
    templates = Environment(
        bytecode_cache=compiled,
        loader=FileSystemLoader(folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.globals["say"] = _say
    templates.filters["numeral"] = numeral
    return templates


def _say(key: str, /, **values: object) -> Markup:
    """A value that is markup, such as a link, stays so. All else is text."""
    safe = {
        name: value if isinstance(value, int | float) else escape(value)
        for name, value in values.items()
    }
    return Markup(say_html(key, **safe))
