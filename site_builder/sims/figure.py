"""A built sim, as a figure for a page: whole, or as an excerpt."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path
from typing import Any

from site_builder.core.site import Site
from site_builder.core.strings import say_html

# A figure's first view: packed, as the HTML of its controls and its panels, and in words.
DRAWN = ("opening", "controls", "panels", "description")
DRAWERS = ("numbers", "source", "export", "embed")
TOOLS = {
    "reset": "tool.reset",
    "numbers": "tool.numbers",
    "source": "tool.source",
    "export": "tool.download",
    "link": "tool.link",
    "embed": "tool.embed",
    "screen": "tool.screen",
}


@dataclass(frozen=True)
class BuiltSim:
    name: str
    title: str
    path: Path
    caption: str
    thumbnail: str
    key: str  # changes with its source and the book's settings
    spec: Mapping[str, Any]
    drawn: Mapping[str, str]  # see DRAWN

    def figure(
        self,
        caption_html: str,
        *,
        number: str | None = None,
        anchor: str | None = None,
        alone: bool = False,
    ) -> str:
        identity = f' id="{escape(anchor)}"' if anchor else ""
        name = say_html("name.figure", number=number)
        lead = f'<span class="number">{name}</span> ' if number else ""
        title = "" if alone else f"<b>{escape(self.title)}.</b> "
        tools = "".join(
            f'<button type="button" data-tool="{tool}"'
            + (' aria-expanded="false"' if tool in DRAWERS else "")
            + f">{say_html(key)}</button>"
            for tool, key in TOOLS.items()
        )
        return (
            f'<figure class="sim{" alone" if alone else ""}"{identity} data-sim="{self.name}"'
            f"{_workings(self.spec, self.drawn)}"
            f'<div class="sim-tools">{tools}</div><div class="sim-drawer"></div>'
            f"<figcaption>{lead}{title}{caption_html}</figcaption></figure>"
        )

    def excerpt(self, site: Site, made: Mapping[str, Any]) -> str:
        """`made` is from `cut_excerpt`."""
        choices = [made["excerpt"]["fixed"].get(name) for name in self.spec["precompute"]]
        frames = [((), path) for at, path in self.spec["frames"] if at == choices]
        spec = {**self.spec, "frames": frames if made["sharesFrames"] else []}
        start = (
            f'<figure class="sim excerpt" aria-label="{escape(self.title)}" data-sim="{self.name}"'
        )
        return f"{start}{_with_one_control(site, spec, made)}</figure>"

    def knowing(self, site: Site, named: Sequence[Any]) -> "BuiltSim":
        """This sim with more precomputed states, as `named_views` gives them."""
        states, text = named
        known = [state for others, _ in self.spec["named"] for state in others]
        if all(state in known for state in states):
            return self
        entry = [states, site.add_loadable(f"sims/data/{self.name}.json", text)]
        return replace(self, spec={**self.spec, "named": [*self.spec["named"], entry]})


def picture_with_control(site: Site, made: Mapping[str, Any], alternative: str) -> str:
    """`made` is from `moving_picture`."""
    spec = {"name": "picture", "frames": [], "source": "", "fullLibrary": False}
    label = f' role="group" aria-label="{escape(alternative)}"' if alternative else ""
    return f'<div class="sim excerpt"{label}{_with_one_control(site, spec, made)}</div>'


def _with_one_control(site: Site, spec: Mapping[str, Any], made: Mapping[str, Any]) -> str:
    path = f"sims/data/{spec['name']}.json"
    named = [[states, site.add_loadable(path, text)] for states, text in made["named"]]
    own = {**spec, **made["definition"], "excerpt": made["excerpt"], "named": named}
    label = say_html("tool.reset")
    reset = f'<button type="button" class="excerpt-reset" data-action="reset">{label}</button>'
    return _workings(own, made, reset)


def _workings(spec: Mapping[str, Any], drawn: Mapping[str, str], after_controls: str = "") -> str:
    """The rest of the root's opening tag, and all that the script brings to life."""
    text = json.dumps(spec, separators=(",", ":"), ensure_ascii=False)
    data = f'{{"spec":{text},"opening":{drawn["opening"]}}}'.replace("<", "\\u003c")
    return (
        ' data-state="static" data-source="precomputed" tabindex="-1">'
        f'<script type="application/json">{data}</script>'
        f'<div class="sim-controls">{drawn["controls"]}</div>{after_controls}'
        f'<div class="view-holder"><div class="view">{drawn["panels"]}</div></div>'
        f'<div class="sim-status"><noscript>{say_html("sim.needs_scripts")}</noscript></div>'
        f'<p class="sim-said visually-hidden" aria-live="polite">{escape(drawn["description"])}</p>'
    )
