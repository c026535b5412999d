"""Rebuilds the preview whenever the book changes, and outlives any failure to."""

import contextlib
import errno
import sys
import threading
import time
import traceback
from dataclasses import dataclass, field, replace
from pathlib import Path

from site_builder.book.running.author import Author
from site_builder.book.settings import keep_id
from site_builder.build import make_site
from site_builder.core.problems import BuildFailed, CannotProceed, Problem
from site_builder.serve.edits import Edits
from site_builder.serve.server import LOOPBACK, Preview, PreviewServer
from site_builder.summary import notes_on

USUAL_PORTS = range(8000, 8020)


def serve_book(root: Path, out: Path, port: int | None) -> None:
    """Runs until interrupted. Nothing is written to `out`, but its cache is shared."""
    with (
        _listen(port) as server,
        contextlib.closing(Edits(root.resolve(), out.resolve())) as edits,
        contextlib.suppress(KeyboardInterrupt),
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        session = _Session(root, out, edits, server)
        while True:
            server.preview = session.rebuilt(server.preview)
            session.show_delay(None)
            edits.wait(also=session.files_read)


def _listen(port: int | None) -> PreviewServer:
    for candidate in USUAL_PORTS if port is None else [port]:
        try:
            return PreviewServer(candidate)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise
    raise OSError(errno.EADDRINUSE, f"port {candidate} is in use; choose another with --port")


@dataclass
class _Session:
    root: Path
    out: Path
    edits: Edits
    server: PreviewServer
    files_read: set[Path] = field(default_factory=set)  # by the last good build
    said: set[str] = field(default_factory=set)

    def give_address(self) -> None:
        """Once, as soon as there is something to see."""
        words = f"Serving at http://{LOOPBACK}:{self.server.server_port}/ (Ctrl-C stops)"
        if words not in self.said:
            self.said.add(words)
            print(words, file=sys.__stdout__, flush=True)  # running code has `stdout` captured

    def show_delay(self, place: Problem | None) -> None:
        self.server.delay = str(place or "")
        self.give_address()

    def rebuilt(self, last: Preview) -> Preview:
        started = time.monotonic()
        try:
            author = Author(self.edits.touch_code.is_set, self.show_delay)
            built = make_site(self.root, self.out, preview=True, author=author)
        except (BuildFailed, CannotProceed, OSError) as failure:
            errors = str(failure)
        except Exception:
            errors = traceback.format_exc()
        else:
            keep_id(built.build.book)
            sources = (chapter.source.path for chapter in built.chapters)
            self.files_read = {*sources, *built.build.copied, *built.build.code.paths_read()}
            self.files_read.update(book.settings_file for book in built.build.book.lineage)
            self.files_read.update(built.build.book.catalogue.own_files)
            news = [note for note in notes_on(built) if note not in self.said]
            self.said.update(news)
            print(f"Built in {time.monotonic() - started:.1f} s", *news, sep="\n", flush=True)
            return Preview(built.build.site)
        print(errors, file=sys.stderr, flush=True)
        return replace(last, errors=errors)
