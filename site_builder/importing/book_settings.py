"""The source's settings, as book.toml."""

import json
from collections.abc import Mapping
from pathlib import Path

from site_builder.importing.context import Import
from site_builder.importing.source.project import Project
from site_builder.importing.source.settings import as_list, people_in

_TIME_LIMIT = 600


def macros_of(project: Project) -> dict[str, str]:
    written = project.setting(
        "sphinx.config.mathjax3_config.tex.macros",
        "sphinx.config.mathjax_config.TeX.Macros",
        "project.math",
    )
    return {"\\" + name.lstrip("\\"): str(as_list(tex)[0]) for name, tex in (written or {}).items()}


def bibliographies_of(project: Project) -> list[Path]:
    listed = project.setting(
        "bibliography", "bibtex_bibfiles", "project.bibliography", "sphinx.config.bibtex_bibfiles"
    )
    if not listed and project.family == "myst":  # MyST reads every one that it finds.
        return [path for path in project.files() if path.suffix == ".bib"]
    return [project.root / str(name) for name in as_list(listed)]


def book_toml(whole: Import) -> str:
    project = whole.project

    def said(name: str) -> str:
        value = project.setting(f"book.{name}", f"website.{name}", f"project.{name}", name)
        return " ".join(str(value or "").split())

    settings = {
        "title": said("title") or project.root.name or "Imported",
        "description": said("description"),
        "authors": people_in(project.setting("book.author", "author", "project.authors")),
        "language": project.language,
        "id": "NEW-ID",
        "smart_quotes": True,
        "bibliography": [whole.place_of(path) for path in whole.bibliographies],
        "time_limit": _TIME_LIMIT,
    }
    macros = {name.removeprefix("\\"): tex for name, tex in whole.macros.items()}
    return _lines(settings) + _table("parts", _parts(whole)) + _table("macros", macros)


def _parts(whole: Import) -> dict[str, str]:
    """Each title, with the chapter that opens that part."""
    return {
        (page.part or whole.title_of(page) or page.name).strip(): page.name
        for page in whole.project.pages
        if page.part is not None and page.name != "index"
    }


def _table(name: str, entries: dict[str, str]) -> str:
    quoted = {_toml(key): value for key, value in entries.items()}
    return f"\n[{name}]\n{_lines(quoted)}" if entries else ""


def _lines(entries: Mapping[str, object]) -> str:
    return "".join(f"{key} = {_toml(value)}\n" for key, value in entries.items() if value)


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
