"""Renders each source alone, or takes it from the cache."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from site_builder.book.context import Build
from site_builder.book.sources import Source
from site_builder.book.workers import lightest_last, run_jobs
from site_builder.core import engine
from site_builder.core.problems import Problems
from site_builder.core.strings import spelt_out
from site_builder.markup.computing.record import Departed, Playback, Record
from site_builder.markup.math.typeset import html_of, typeset_all
from site_builder.markup.rendered import SLOT, Rendered, Slot, map_text


@dataclass(frozen=True)
class Draft:
    source: Source
    rendered: Rendered

    def slots_of(self, kind: str) -> list[Slot]:
        return [slot for slot in self.rendered.slots.values() if slot.kind == kind]


def render_all(build: Build, sources: Sequence[Source], label: str) -> list[Draft]:
    done = {source: rendered for source in sources if (rendered := _cached(build, source))}
    missing = [source for source in sources if source not in done]
    missing = lightest_last(missing, lambda source: source.text.count("```python"))
    if any("$" in source.text for source in missing):
        engine.warm_up("math")
    for source, (entry, problems) in zip(
        missing, run_jobs(build, _entry, missing, label), strict=True
    ):
        build.problems.extend(problems)
        if not problems:
            build.cache.put("chapter", _key(build, source), entry)
        done[source] = _opened(build, entry)
        build.code.around.recall(done[source].inputs)
    build.code.published.update(name for each in done.values() for name in each.needed)
    build.code.listed.update(name for each in done.values() for name in each.listed)
    for private in filter(None, (each.private for each in done.values())):
        build.code.private.update(private.needed)
    return [Draft(source, done[source]) for source in sources]


def _key(build: Build, source: Source) -> list[object]:
    return [
        *_setting_of(build, source),
        source.number,
        source.title,
        source.first_line,
        source.text,
    ]


def _setting_of(build: Build, source: Source) -> list[object]:
    book = build.book
    settings: list[object] = [dict(book.macros), book.smart_quotes, book.accent, book.publish]
    settings += [bool(book.bibliography), source.is_homework, source.withheld, source.folder]
    return [source.page, settings]


def _cached(build: Build, source: Source) -> Rendered | None:
    if not source.text and not source.title:
        return Rendered()
    stored = build.cache.get("chapter", _key(build, source))
    if stored and build.code.around.still_stand(stored["rendered"]["inputs"]):
        return _opened(build, stored)
    return None


def _opened(build: Build, entry: dict[str, Any]) -> Rendered:
    build.cache.keep(entry["made_from"])  # the next edit needs those, even if it is weeks away
    return Rendered.from_json(entry["rendered"])


def _entry(build: Build, source: Source) -> dict[str, Any]:
    with build.cache.noting_use() as made_from:
        return {"rendered": _rendered(build, source), "made_from": made_from}


def _rendered(build: Build, source: Source) -> dict[str, Any]:
    """A `Rendered`, as JSON data."""
    rendered = _played_back(build, source) or _recorded(build, source)
    if rendered.private:  # only to find their mistakes
        _typeset(build, source, dict(rendered.private.slots))
    html = _typeset(build, source, rendered.slots)

    def finished(text: str) -> str:
        return spelt_out(SLOT.sub(lambda at: html.get(at[1], at[0]), text), build.book.catalogue)

    data: dict[str, Any] = map_text(rendered.to_json(), finished)
    return data


def _played_back(build: Build, source: Source) -> Rendered | None:
    """With no code run, if the chapter has the code that it had when that last ran."""
    from site_builder.chapters.draft import render_draft

    stored = build.cache.get("record", _setting_of(build, source))
    if not (stored and build.code.around.still_stand(stored["inputs"])):
        return None
    problems = Problems()
    try:
        rendered = render_draft(build, source, problems, Playback(**stored))
    except Departed:
        return None
    build.problems.extend(problems)
    return rendered


def _recorded(build: Build, source: Source) -> Rendered:
    from site_builder.chapters.draft import render_draft

    record = Record()
    rendered = render_draft(build, source, build.problems, record)
    if record.steps and not record.has_failure:
        build.cache.put("record", _setting_of(build, source), vars(record))
    return rendered


def _typeset(build: Build, source: Source, slots: dict[str, Slot]) -> dict[str, str]:
    """Takes out the formulas, and gives their HTML. One that holds a reference has to wait."""
    formulas = {
        key: slot
        for key, slot in slots.items()
        if slot.kind in ("math", "display") and not SLOT.search("".join([slot.text, *slot.details]))
    }
    answers = typeset_all(list(formulas.values()), build.book.macros)
    return {
        key: html_of(answer, slots.pop(key), source.path, build.problems)
        for key, answer in zip(formulas, answers, strict=True)
    }
