"""Which sims a book ships: all its own, and of its source's those that its chapters use."""

import re
from collections.abc import Sequence
from pathlib import Path

from site_builder.book.settings import Book
from site_builder.book.sources import Source
from site_builder.chapters.live_figures import shown_slots
from site_builder.chapters.render import Draft

_PLACED = re.compile(r"!!![ \t]*(?:sim|tour|excerpt)[ \t]+([\w-]+)")
_CALLED = re.compile(r"""\bsim\(\s*["']([\w-]+)""")
_LINKED = re.compile(r"\bsim(?::|s/)([\w-]+)(?:\.html)?(\??)")


def wanted_sims(book: Book, sources: Sequence[Source]) -> list[Path]:
    """A borrowed chapter's link to another's sim brings it along only if the link sets it."""
    used = set()
    for source in sources if book.source else ():
        is_own = book.owner_of(source.path) is book
        used.update(_PLACED.findall(source.text))
        used.update(name for name, query in _LINKED.findall(source.text) if query or is_own)
    files = book.sim_files().items()
    return [path for name, path in files if name in used or book.owner_of(path) is book]


def withheld_sims(drafts: Sequence[Draft]) -> set[str]:
    """Those that homework names but no page shows, which leaves only its answers."""
    homework = "\n".join(draft.source.text for draft in drafts if draft.source.withheld)
    names = {*_PLACED.findall(homework), *(name for name, _ in _LINKED.findall(homework))}
    names.update(_CALLED.findall(homework))
    for draft in drafts if names else ():
        for slot in shown_slots(draft):
            if slot.kind in ("sim", "excerpt") or slot.text.startswith("fig:"):
                names.discard(slot.text.removeprefix("fig:"))
            names -= {name for name, _ in _LINKED.findall(slot.text)}
    return names
