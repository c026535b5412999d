"""Renders one source, with every kind of block that `blocks/` holds."""

import functools
import importlib
import pkgutil

from site_builder.book.context import Build
from site_builder.book.sources import Source
from site_builder.chapters import blocks
from site_builder.chapters.exercises.fingerprints import finish_fingerprints
from site_builder.chapters.exercises.giveaways import check_prose
from site_builder.chapters.notebook import notebook_cells
from site_builder.core.problems import Problems
from site_builder.markup.computing.record import Record
from site_builder.markup.document import Handler, Handlers
from site_builder.markup.html import render_source
from site_builder.markup.rendered import Rendered


def render_draft(build: Build, source: Source, problems: Problems, record: Record) -> Rendered:
    doc = render_source(build, source, problems, _handlers(), record)
    if source.is_homework:
        finish_fingerprints(doc)
    if doc.result.private:
        check_prose(doc)
    if doc.notebook_cells:
        doc.result.notebook = notebook_cells(doc)
    for key in doc.result.private.slots if doc.result.private else ():
        del doc.result.slots[key]
    inputs = doc.script.inputs
    doc.result.inputs, doc.result.needed = inputs.seen, sorted(inputs.needed)
    doc.result.listed = sorted(inputs.listed)
    return doc.result


@functools.cache
def _handlers() -> Handlers:
    fences: dict[str, Handler] = {}
    callouts: dict[str, Handler] = {}
    for found in pkgutil.iter_modules(blocks.__path__, f"{blocks.__name__}."):
        kind = importlib.import_module(found.name)
        fences |= getattr(kind, "FENCES", {})
        callouts |= getattr(kind, "CALLOUTS", {})
    return Handlers(fences, callouts)
