"""Builds each sim: its static frame, its precomputed views and its thumbnail."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from site_builder.book.browser_imports import check_imports
from site_builder.book.context import Build
from site_builder.book.workers import run_jobs
from site_builder.core.cache import digest
from site_builder.core.failures import line_in
from site_builder.core.text import read_text
from site_builder.sims.figure import DRAWN, BuiltSim
from site_builder.sims.precompute import precompute
from site_builder.sims.reading_list import reading_list
from site_builder.sims.running import load
from site_builder.sims.views import SimFailed


class MadeSim(NamedTuple):
    """Computed, and so of use to the chapters' own Python, but not yet in the site."""

    path: Path
    source: str
    made: dict[str, Any]

    def added_to(self, build: Build) -> BuiltSim:
        """This adds to the code that the browser gets, so it comes before `add_runtime`."""
        return _added(build, *self)


def make_sims(build: Build, paths: Sequence[Path]) -> list[MadeSim]:
    """One that fails is reported and left out."""
    sources = {path: source for path in paths if (source := _read(build, path)) is not None}
    made = {path: stored for path in sources if (stored := _cached(build, path, sources[path]))}
    missing = [(path, source) for path, source in sources.items() if path not in made]
    for (path, source), (result, problems) in zip(
        missing, run_jobs(build, _computed, missing, "Sims"), strict=True
    ):
        build.problems.extend(problems)
        if result:
            made[path] = (
                result if problems else build.cache.put("sim", _key(build, path, source), result)
            )
            build.code.around.recall(result["inputs"])
    build.code.sims |= dict.fromkeys(path.stem for path in paths)
    for path, each in made.items():
        build.code.sims[path.stem] = {part: each[part] for part in ("inputs", "stages")}
    return [MadeSim(path, source, made[path]) for path, source in sources.items() if path in made]


def _read(build: Build, path: Path) -> str | None:
    if path.stem != "index" and re.fullmatch(r"[\w-]+", path.stem, re.ASCII):
        return read_text(path, build.problems)
    fix = "use letters, digits and hyphens, and any name but 'index'"
    build.problems.add(path, 1, f"a sim cannot be called '{path.stem}'; {fix}")
    return None


def _key(build: Build, path: Path, source: str) -> list[object]:
    return [path.stem, source, dict(build.book.macros), build.book.accent, build.book.publish]


def _cached(build: Build, path: Path, source: str) -> dict[str, Any] | None:
    made: dict[str, Any] | None = build.cache.get("sim", _key(build, path, source))
    return made if made and build.code.around.still_stand(made["inputs"]) else None


def _added(build: Build, path: Path, source: str, made: dict[str, Any]) -> BuiltSim:
    name, site = path.stem, build.site
    build.code.published.update(made["needed"])
    folder = f"sims/data/{name}"
    spec = made["definition"] | {
        "name": name,
        "frames": [[at, site.add_loadable(f"{folder}.json", text)] for at, text in made["frames"]],
        "named": [],
        "source": site.add_loadable(
            f"{folder}.source.json", json.dumps({"text": source} | made["reading"])
        ),
        "fullLibrary": made["fullLibrary"],
    }
    sim = BuiltSim(
        name=name,
        title=spec["title"],
        path=path,
        caption=made["caption"],
        thumbnail=site.add_hashed(f"{folder}.svg", made["thumbnail"]),
        key=digest(*_key(build, path, source)),
        spec=spec,
        drawn={part: made[part] for part in DRAWN},
    )
    for named in made["named"]:
        sim = sim.knowing(site, named)
    return sim


def _computed(build: Build, sim: tuple[Path, str]) -> dict[str, Any] | None:
    path, source = sim
    inputs = build.code.new_inputs()
    needs_full_library = check_imports(build, inputs, path, source.encode())
    start = source.count("\n", 0, max(source.find("@sim"), 0)) + 1
    try:
        with inputs.running(path, start) as opened:
            made = precompute(load(build.book, path.stem), build.book)
    except (Exception, SystemExit) as error:
        cause, when = (error.cause, error.when) if isinstance(error, SimFailed) else (error, "")
        line = line_in(cause, path, default=start)
        why = build.code.describe(cause, path)
        build.problems.add(path, line, f"this sim failed{when} with {why}")
        return None
    build.code.check_readable(opened, build.problems, path, 1)
    needed = sorted(inputs.needed | opened)
    made |= {"inputs": inputs.seen, "needed": needed, "fullLibrary": needs_full_library}
    return made | {"reading": reading_list(build, source)}
