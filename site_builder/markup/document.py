"""The state of one Markdown file while it is being rendered."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from site_builder.book.context import Build
from site_builder.core.problems import Problems
from site_builder.markup.computing.script import Script
from site_builder.markup.rendered import Label, Rendered, Slot, token
from site_builder.markup.syntax.blocks import MOST_NESTING, TOO_DEEP, Block

_IDS_OF_THE_TEMPLATES = ("site", "main")


Handler = Callable[["Document", Block], str]


@dataclass(frozen=True)
class Handlers:
    """The kinds of block that Markdown does not have, each with what gives its HTML."""

    fences: Mapping[str, Handler]  # by the word after ```python
    callouts: Mapping[str, Handler]  # by the word after !!!


@dataclass
class Document:
    build: Build
    path: Path
    number: str  # the chapter's; empty for an unnumbered one, the landing page and captions
    script: Script
    problems: Problems
    handlers: Handlers
    renderer: Callable[["Document", Sequence[Block]], str]
    blocks: Sequence[Block] = ()
    is_chapter: bool = False
    is_homework: bool = False
    is_withheld: bool = False  # whether its answers are
    macros: dict[str, str] = field(default_factory=dict)  # those that its formulas have defined
    result: Rendered = field(default_factory=Rendered)
    counts: Counter[str] = field(default_factory=Counter)
    links: dict[str, tuple[str, str]] = field(default_factory=dict)
    links_used: set[str] = field(default_factory=set)
    link_lines: dict[str, int] = field(default_factory=dict)
    footnotes: dict[str, Block] = field(default_factory=dict)
    cited: dict[str, str] = field(default_factory=dict)  # footnote -> its HTML, in order of use
    open_tags: list[tuple[str, int]] = field(default_factory=list)
    # What stands in the notebook for a fence or a callout, by its line.
    emitted: dict[int, tuple[Block, ...]] = field(default_factory=dict)
    notebook_cells: dict[int, str] = field(default_factory=dict)  # by the fence's line
    typed_citations: dict[tuple[int, str], str] = field(default_factory=dict)  # likewise
    depth: int = 0
    in_figure: bool = False

    def render(self, blocks: Sequence[Block]) -> str:
        """The HTML of blocks that sit inside another."""
        if blocks and self.depth > MOST_NESTING:  # as when each footnote cites the next
            self.report(blocks[0].line, TOO_DEEP)
            return ""
        self.depth += 1
        html = self.renderer(self, blocks)
        self.depth -= 1
        return html

    def report(self, line: int, message: str) -> None:
        self.problems.add(self.path, line, message)

    def slot(self, kind: str, line: int, text: str, *details: str) -> str:
        key = str(len(self.result.slots))
        self.result.slots[key] = Slot(kind, line, text, details)
        return token(key)

    def next_number(self, kind: str) -> str:
        self.counts[kind] += 1
        return f"{self.number}.{self.counts[kind]}".removeprefix(".")

    def new_anchor(self, wanted: str) -> str:
        """An id that is not yet in the page. Repeats are numbered as on GitHub."""
        name = wanted
        while name in self.result.anchors:
            self.counts[f"#{wanted}"] += 1
            name = f"{wanted}-{self.counts[f'#{wanted}']}"
        anchor = f"{name}-section" if name in _IDS_OF_THE_TEMPLATES else name
        self.result.anchors[name] = anchor
        return anchor

    def label(self, name: str, number: str, line: int, *, implied: bool = False) -> str:
        """Let \\ref{name} find this place, and return its id."""
        anchor = self.new_anchor("-".join(name.split()))
        self.result.labels.append(Label(name, number, anchor, line, implied))
        return anchor

    @contextlib.contextmanager
    def rehearsal(self) -> Iterator[None]:
        """Render something without using up its numbers and ids, as it will be rendered again."""
        result = self.result
        before = self.counts.copy(), self.cited.copy(), result.anchors.copy()
        labels = len(result.labels)
        yield
        self.counts, self.cited, result.anchors = before
        del result.labels[labels:]

    @contextlib.contextmanager
    def privately(self) -> Iterator[None]:
        """In a withheld chapter, what is rendered meanwhile leaves no trace on the site."""
        result, inputs = self.result, self.script.inputs
        if not result.private:
            yield
            return
        slots, labels = len(result.slots), len(result.labels)
        notes = self.links_used.copy(), self.notebook_cells.copy(), self.macros.copy()
        lists = result.exercises.copy(), result.terms.copy()
        files = inputs.needed.copy(), inputs.listed.copy()
        with self.rehearsal():
            yield
            private = result.private
            keys = map(str, range(slots, len(result.slots)))
            private.slots |= {key: result.slots[key] for key in keys}
            private.anchors |= result.anchors
            by_name = {label.name: label for label in [*private.labels, *result.labels[labels:]]}
            private.labels = list(by_name.values())
            private.needed = sorted({*private.needed, *inputs.needed, *inputs.listed})
        self.links_used, self.notebook_cells, self.macros = notes
        result.exercises, result.terms = lists
        inputs.needed, inputs.listed = files
