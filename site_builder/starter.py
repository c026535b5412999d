"""`shrinkage new`: a small working book to start from."""

import json
import os
import secrets
from importlib import metadata
from pathlib import Path

from site_builder.book.contents import load_contents
from site_builder.book.settings import load_book, source_folder
from site_builder.core.problems import CannotProceed, Problems
from site_builder.core.resources import ASSETS, PACKAGED_BOOK
from site_builder.core.text import slug

_SETTINGS = Path("book.toml")
_EXAMPLES = ("chapters", "sims")
_FIRST_CHAPTERS = 2


def write_starter(folder: Path, source: str | None = None) -> None:
    """With `source`, an edition of that book."""
    require_empty(folder)
    files = frame_of_a_book() if source else _files_of(ASSETS / "starter")
    if source:
        files |= _files_of(ASSETS / "starter-edition")
        files[_SETTINGS] = files[_SETTINGS].replace(
            b"BORROWED", _borrowing(source, folder).encode()
        )
    write_book(folder, files)


def require_empty(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise CannotProceed(f"{folder} is a file; name a new or empty folder.")
    if folder.exists() and any(folder.iterdir()):
        raise CannotProceed(f"{folder} is not empty; name a new or empty folder.")


def frame_of_a_book() -> dict[Path, bytes]:
    """The starter without its examples."""
    files = _files_of(ASSETS / "starter")
    return {name: data for name, data in files.items() if name.parts[0] not in _EXAMPLES}


def write_book(folder: Path, files: dict[Path, bytes]) -> None:
    """NEW-ID in its settings becomes an id of its own."""
    own_id = f"{slug(folder.resolve().name) or 'book'}-{secrets.token_hex(3)}"
    files[_SETTINGS] = files[_SETTINGS].replace(b"NEW-ID", own_id.encode())
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    if requirement := public_source():
        with (folder / "requirements.txt").open("a", encoding="utf-8") as requirements:
            requirements.write(f"{requirement}\n")


def _files_of(starter: Path) -> dict[Path, bytes]:
    # pip compiles every Python file that it installs, the starter's sim among them.
    files = (
        file for file in sorted(starter.rglob("*")) if file.is_file() and file.suffix != ".pyc"
    )
    return {file.relative_to(starter): file.read_bytes() for file in files}


def _borrowing(source: str, folder: Path) -> str:
    """The settings that take the source's first chapters, with the others there to be chosen."""
    root = source_folder(source, Path())
    if not (root / "book.toml").is_file():
        raise CannotProceed(f"There is no book at {source}; write shrinkage, or a book's folder.")
    names = [
        each.name
        for each in load_contents(load_book(root), Problems()).chapters
        if each.name != "homework"
    ]
    path = Path(os.path.relpath(root, folder.resolve())).as_posix()
    lines = [
        f"    {'# ' * (at >= _FIRST_CHAPTERS)}{json.dumps(name, ensure_ascii=False)},"
        for at, name in enumerate(names)
    ]
    extends = json.dumps("shrinkage" if root == PACKAGED_BOOK else path, ensure_ascii=False)
    return "\n".join([f"extends = {extends}", "chapters = [", *lines, '    "homework",', "]"])


def public_source() -> str | None:
    """This very version as a requirement, if pip took it from an address that others can reach."""
    origin = json.loads(metadata.distribution("shrinkage").read_text("direct_url.json") or "{}")
    if not origin.get("url", "").startswith("https://"):
        return None
    if vcs := origin.get("vcs_info"):
        return f"shrinkage @ {vcs['vcs']}+{origin['url']}@{vcs['commit_id']}"
    return f"shrinkage @ {origin['url']}"
