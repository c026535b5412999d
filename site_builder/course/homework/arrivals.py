"""The files that were handed in, loose or in zips, and whom a platform says each is from."""

import io
import re
import zipfile
import zlib
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from site_builder.core.problems import CannotProceed
from site_builder.core.tree import files_under

MOST_BYTES = 2_000_000
MOST_FILES = 50_000
_MOST_INNER_ZIP_BYTES = 200_000_000
_DEEPEST_ZIP = 3  # a student's own, in the platform's, in the one that was sent to the marker
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, NotImplementedError)

# As mod/assign/classes/downloader.php and lib/content_zipper.rb name things.
_MOODLE = re.compile(r"(?P<prefix>(?P<name>[^_]*)_(?P<id>\d+)_assignsubmission)_[a-z]+(?:_.*)?")
_CANVAS = re.compile(
    r"(?P<prefix>(?P<name>\w*?)(?P<late>_LATE|_late)?_(?P<id>\d+)_(?:\d+(?=_)|text|link))[_.].*"
)


@dataclass(frozen=True)
class Sender:
    platform: str  # Moodle or Canvas
    id: str
    name: str
    prefix: str  # of the file's name
    is_late: bool = False


@dataclass(frozen=True)
class Arrival:
    path: tuple[str, ...]  # from what was named on the command line
    data: bytes = b""
    fault: str = ""
    sender: Sender | None = None

    @property
    def name(self) -> str:
        return "/".join(self.path[1:] or self.path)


def arrivals_in(paths: Iterable[Path], apart_from: Collection[Path]) -> list[Arrival]:
    arrivals: list[Arrival] = []
    met = {path.resolve() for path in apart_from}
    for path in paths:
        if not path.exists():
            raise CannotProceed(f"There is no {path}.")
        for file in files_under(path) if path.is_dir() else [path]:
            if file.resolve() not in met:
                met.add(file.resolve())
                within = file.resolve().parts[-2:] if file == path else file.relative_to(path).parts
                for arrival in _in_file(file, (path.resolve().name,) * (file != path) + within):
                    arrivals.append(arrival)
                    if len(arrivals) > MOST_FILES:
                        raise CannotProceed(f"{path} has over {MOST_FILES:,} files.")
    return _with_senders(arrivals)


def _in_file(file: Path, path: tuple[str, ...]) -> Iterator[Arrival]:
    try:
        with file.open("rb") as stream:
            yield from _in_stream(stream, path, 0)
    except OSError as error:
        yield Arrival(path, fault=f"it cannot be read: {error.strerror}")


def _in_stream(stream: IO[bytes], path: tuple[str, ...], depth: int) -> Iterator[Arrival]:
    if not path[-1].lower().endswith(".zip") or depth == _DEEPEST_ZIP:
        data = stream.read(MOST_BYTES + 1)
        too_large = f"a hand-in is a file of at most {MOST_BYTES // 10**6} MB"
        yield (
            Arrival(path, fault=too_large)
            if len(data) > MOST_BYTES
            else Arrival(path, _if_json(data))
        )
        return
    whole = io.BytesIO(stream.read(_MOST_INNER_ZIP_BYTES)) if depth else stream
    try:
        archive = zipfile.ZipFile(whole)
    except _ZIP_FAULTS:
        yield Arrival(path, fault="this zip is damaged")
        return
    for entry in archive.infolist():
        inner = tuple(entry.filename.replace("\\", "/").split("/"))
        if entry.is_dir() or any(part.startswith((".", "__MACOSX")) for part in inner):
            continue
        try:
            with archive.open(entry) as opened:
                yield from _in_stream(opened, path + inner, depth + 1)
        except _ZIP_FAULTS:
            yield Arrival(path + inner, fault="it is damaged, or has a password")


def _if_json(data: bytes) -> bytes:
    """Students hand in scans and the like too, which need not fill the memory."""
    return data if b"{" in data[:100] else b""


def _with_senders(arrivals: list[Arrival]) -> list[Arrival]:
    senders = [_sender_of(arrival.path) for arrival in arrivals]
    # A name such as ada_2027_01_hw.json only looks like Canvas's.
    canvas = [one for one in senders if one and one.platform == "Canvas"]
    uploads = {
        (one.id, one.prefix.rpartition("_")[2]) for one in canvas if one.prefix[-1].isdigit()
    }
    is_canvas = (
        len({(one.id, one.name) for one in canvas}) == len({one.id for one in canvas})
        and len({upload for _, upload in uploads}) == len(uploads)
        and not any(re.search(r"_0\d*(_|$)", one.prefix) for one in canvas)
    )
    return [
        replace(arrival, sender=sender if is_canvas or sender not in canvas else None)
        for arrival, sender in zip(arrivals, senders, strict=True)
    ]


def _sender_of(path: tuple[str, ...]) -> Sender | None:
    """The outermost name counts, since a student chooses those inside it."""
    for part in path:
        moodle, canvas = _MOODLE.fullmatch(part), _CANVAS.fullmatch(part)
        if moodle:
            return Sender("Moodle", moodle["id"], moodle["name"], f"{moodle['prefix']}_file")
        if canvas and (part is path[-1] or part.lower().endswith(".zip")):
            is_late = bool(canvas["late"])
            return Sender("Canvas", canvas["id"], canvas["name"], canvas["prefix"], is_late)
    return None
