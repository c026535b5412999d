"""Code that the reader can edit and run: its HTML, and a run of it in the reader's own Python."""

import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

from site_builder.book.browser_imports import check_imports
from site_builder.book.reader.python import Ran
from site_builder.book.reader.session import Session
from site_builder.core.strings import deferred
from site_builder.markup.computing.script import Script
from site_builder.markup.document import Document
from site_builder.markup.highlight import highlight
from site_builder.markup.syntax.blocks import Block


@dataclass
class Series:
    """Cells that share names."""

    name: str = ""
    cells: list[str] = field(default_factory=list)
    has_failed: bool = False


_sessions: WeakKeyDictionary[Script, Session] = WeakKeyDictionary()
_series: WeakKeyDictionary[Script, Series] = WeakKeyDictionary()


def series_of(doc: Document) -> Series:
    return _series.setdefault(doc.script, Series())


@contextlib.contextmanager
def own_series(doc: Document) -> Iterator[None]:
    """The cells inside share names with one another, and with no others."""
    outer = series_of(doc)
    _series[doc.script] = Series(f"{outer.name}/inner")
    try:
        yield
    finally:
        _series[doc.script] = outer


def cell_html(code: str, output: str = "", leaves: str = "", *, has_tests: bool = False) -> str:
    """`leaves` is a digest of the values that the cell left for those below it."""
    attribute = f' data-leaves="{leaves}"' if leaves else ""
    verb = deferred("cell.run_tests" if has_tests else "cell.run")
    edit, stop, reset = map(deferred, ("cell.edit", "cell.stop", "cell.reset"))
    return (
        f'<div class="cell"{attribute}>'
        f'<div class="cell-code">{highlight(code, "python")}</div>'
        '<div class="cell-tools">'
        f'<button type="button" class="button primary" data-action="run">{verb}</button>'
        f'<button type="button" class="button" data-action="edit">{edit}</button>'
        f'<button type="button" class="button" data-action="stop" hidden>{stop}</button>'
        f'<button type="button" class="button" data-action="reset" hidden>{reset}</button>'
        '<span class="cell-status" role="status"></span></div>'
        f'<div class="cell-output">{output}</div></div>'
    )


def run_as_reader(doc: Document, block: Block, task: str, arguments: Mapping[str, object]) -> Ran:
    """What the page would get from this task, which runs the block's code."""
    if doc.script not in _sessions:
        _sessions[doc.script] = Session(doc.build, doc.script.inputs, doc.path)
    return _sessions[doc.script].run(task, arguments, block.line)


def check_block_imports(doc: Document, block: Block) -> bool:
    """Whether the browser has all that it imports. What it lacks is reported."""
    before, source = len(doc.problems), "\n" * block.line + block.text
    build = replace(doc.build, problems=doc.problems)
    check_imports(build, doc.script.inputs, doc.path, source.encode(), on_cpython=False)
    return len(doc.problems) == before


def report_error(doc: Document, block: Block, ran: Ran, what: str) -> None:
    if not ran.outcome["error"]:
        return
    before, book = len(doc.problems), doc.build.book
    if "FileNotFoundError" in ran.outcome["error"] or "OSError" in ran.outcome["error"]:
        sought = {name for kind, name in ran.looks if kind == "path"}
        elsewhere = [name for name in sought if book.find(name).is_file()]
        doc.build.code.check_readable(elsewhere, doc.problems, doc.path, block.line)
    if len(doc.problems) == before:
        doc.report(block.line + ran.outcome["line"], f"{what} failed with {_cause_of(ran)}")


def _cause_of(ran: Ran) -> str:
    """The error, less the traceback, whose lines are indented."""
    lines = ran.outcome["error"].splitlines()
    start = next((at for at, line in enumerate(lines) if not line.startswith(" ")), 0)
    return " ".join(" ".join(lines[start:]).split())
