"""The `shrinkage` command."""

import atexit
import contextlib
import gc
import os
import re
import shutil
import signal
import sys
import time
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from site_builder.core.problems import BuildFailed, CannotProceed
from site_builder.core.resources import PACKAGED_BOOK
from site_builder.core.text import counted
from site_builder.core.tree import can_write
from site_builder.core.utf8 import restart_in_utf8_mode

DEFAULT_OUT = Path("build/site")
ANSWERS_OUT = Path("build/answers")  # apart, so that no workflow publishes it
PAPERS_OUT = Path("build")

_BOOK_HELP = "the folder with book.toml; by default ./content, else ., else the packaged book"


def main() -> None:
    """Build an interactive book from Markdown and Python."""
    restart_in_utf8_mode()
    # Nearly all that a build allocates lives to its end, so searching for garbage is wasted time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    # A build uses every core already, and NumPy's own threads would only fight over them.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    # So that a polite kill tidies up as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    arguments = vars(_parser().parse_args(sys.argv[1:] or ["--help"]))
    with reporting_mistakes():
        arguments.pop("command")(**arguments)


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="shrinkage", description=main.__doc__)
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    def command(run: Callable[..., None]) -> ArgumentParser:
        added = commands.add_parser(
            run.__name__.rstrip("_"), help=run.__doc__, description=run.__doc__
        )
        added.set_defaults(command=run)
        return added

    def on_a_book(run: Callable[..., None]) -> ArgumentParser:
        added = command(run)
        added.add_argument("book", nargs="?", type=Path, metavar="BOOK", help=_BOOK_HELP)
        return added

    building, printing = on_a_book(build), on_a_book(pdf)
    printing.add_argument("--chapter", metavar="NAME", help="print only this, as a handout")
    printing.add_argument("--exam", action="store_true", help="as versions A and B, with a key")
    for each in (building, printing):
        each.add_argument(
            "--answers", action="store_true", help=f"withhold nothing, and write to {ANSWERS_OUT}"
        )
        each.add_argument("--out", type=Path, metavar="DIR", help="where to write the site")
        each.add_argument(
            "--url", type=_address, help="the site's address, in place of book.toml's"
        )
    on_a_book(serve).add_argument(
        "--port", type=_port, help="by default the first free one from 8000"
    )
    each = command(new)
    each.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    each.add_argument(
        "--from",
        dest="source",
        metavar="BOOK",
        help="start an edition of `shrinkage`, or of a folder",
    )
    each = command(import_)
    each.add_argument(
        "sources", nargs="+", type=Path, metavar="SOURCE", help="a project's folder, or loose files"
    )
    each.add_argument("folder", type=Path, metavar="BOOK", help="a new or empty folder")
    each.add_argument("--no-run", action="store_true", help="only show the code of cells")
    _add_marking_options(command(mark))
    each = on_a_book(quiz)
    each.add_argument(
        "--format", choices=("moodle", "qti"), required=True, help="qti is for Canvas"
    )
    each.add_argument("--out", type=Path, required=True, metavar="FILE")
    each.add_argument(
        "--chapter", action="append", default=[], metavar="NAME", help="only this one; repeatable"
    )
    each = command(add)
    each.add_argument("names", nargs="+", metavar="NAME", help="as pip takes them")
    each.add_argument(
        "--from",
        dest="source",
        metavar="PLACE",
        help="a folder or address with Pyodide's distribution, in place of its own host",
    )
    each.add_argument("--book", type=Path, help=_BOOK_HELP)
    return parser


def _add_marking_options(parser: ArgumentParser) -> None:
    def path(name: str, kind: str, help: str) -> None:
        parser.add_argument(name, type=Path, metavar=kind, help=help)

    path("book", "BOOK", "the folder with book.toml")
    arrived = "Moodle's or Canvas's zip, hand-ins, folders of them, or saved marks by eye"
    parser.add_argument("files", nargs="+", type=Path, metavar="FILES", help=arrived)
    path("--roster", "FILE", "Moodle's grading worksheet, Canvas's gradebook export, or a list")
    path("--out", "FILE", "the table of marks; by default marks.csv")
    path("--gradebook", "OUT", "the roster with the points filled in, to upload")
    path("--feedback", "DIR", "a page for each student")
    path("--report", "FILE", "how the class did, as a web page")
    parser.add_argument("--chapter", metavar="NAME", help="mark only this one")
    parser.add_argument("--column", metavar="TITLE", help="the gradebook's column to fill in")
    parser.add_argument("--scale", action="store_true", help="scale to the platform's maximum")
    parser.add_argument("--solutions", action="store_true", help="put them in the feedback")
    parser.add_argument(
        "--late-penalty", type=_percent, default=0, metavar="PERCENT", help="of the points earned"
    )
    parser.add_argument(
        "--seconds", type=_seconds, default=10, help="the time that each program has"
    )


def _percent(text: str) -> float:
    if not re.fullmatch(r"(100|[1-9]?\d(\.\d+)?)%?", text) or 0 < float(text.rstrip("%")) < 1:
        raise ArgumentTypeError("give a percentage, such as 10 or 10%")
    return float(text.rstrip("%")) / 100


def _seconds(text: str) -> float:
    if not re.fullmatch(r"\d*\.?\d+", text) or not float(text):
        raise ArgumentTypeError("give a number of seconds, such as 10")
    return float(text)


def _address(url: str) -> str | None:
    if url and not re.fullmatch(r"https?://[^\s/]+\S*", url):
        raise ArgumentTypeError("give a whole address, such as https://example.org/book/")
    return url.rstrip("/") + "/" if url else None


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError("give a number from 0 to 65535")
    return int(text)


def build(book: Path | None, out: Path | None, url: str | None, answers: bool) -> None:
    """Build the book into a static site."""
    from site_builder.build import build_site
    from site_builder.summary import notes_on

    out = _writable(out or (ANSWERS_OUT if answers else DEFAULT_OUT))
    started = time.monotonic()
    built = build_site(find_book(book), out, url=url, answers=answers)
    made = f"{counted(len(built.chapters), 'chapter')} and {counted(len(built.sims), 'sim')}"
    took = f"{time.monotonic() - started:.1f} s, {counted(built.files_changed, 'file')} written"
    print(f"Built {made} ({took}): {out / 'index.html'}")
    for note in notes_on(built):
        print(note)


def serve(book: Path | None, port: int | None) -> None:
    """Preview the book on this machine, rebuilding and reloading it at every edit."""
    from site_builder.serve.watch import serve_book

    serve_book(find_book(book), DEFAULT_OUT, port)


def pdf(
    book: Path | None,
    out: Path | None,
    url: str | None,
    answers: bool,
    chapter: str | None,
    exam: bool,
) -> None:
    """Print the book as one PDF, and build the site with a link to it. Or print one chapter."""
    if chapter or exam:
        return _print_chapter(find_book(book), chapter, out, url, answers, exam)
    from site_builder.build import build_site, make_site
    from site_builder.publish.offline import download_name
    from site_builder.publish.pdf import print_book
    from site_builder.publish.stored_pdf import store_pdf, stored_pdf
    from site_builder.summary import notes_on

    out = _writable(out or (ANSWERS_OUT if answers else DEFAULT_OUT))
    draft = make_site(find_book(book), out, url=url, answers=answers, preview=True)
    print("Printing…", file=sys.stderr)
    printed = print_book(draft.build, draft.chapters, draft.sims, draft.pages)
    store_pdf(draft.build, draft.chapters, printed)
    built = build_site(find_book(book), out, url=url, answers=answers)
    if not stored_pdf(built.build, built.chapters):
        raise CannotProceed("The book changed while it was being printed; print it again.")
    file = out / download_name(draft.build.book, ".pdf")
    if out == DEFAULT_OUT:
        file = Path(shutil.copy(file, out.parent))
    print(f"Printed {file}, and linked it from {out / 'index.html'}")
    for note in notes_on(built):
        print(note)


def _print_chapter(
    book: Path, name: str | None, out: Path | None, url: str | None, answers: bool, exam: bool
) -> None:
    from site_builder.course.printing import print_chapter

    if not name:
        raise CannotProceed("Say which chapter is the exam, with --chapter.")
    folder = _writable(out or PAPERS_OUT)
    if (folder / ".nojekyll").exists():
        raise CannotProceed(f"{folder} is a site, which would publish these; name another folder.")
    for file, data in print_chapter(book, DEFAULT_OUT, name, url, answers, exam).items():
        _write(folder / file, data)
        print(f"Printed {folder / file}")


def new(folder: Path, source: str | None) -> None:
    """Start a book of your own, with a chapter, a sim, an exercise and a Pages workflow."""
    from site_builder.starter import public_source, write_starter

    write_starter(folder, source)
    print(f"Wrote a book in {folder}. To see it, run `shrinkage serve` there.")
    if not public_source():
        print("Before publishing, say in requirements.txt where to install Shrinkage from.")


def import_(sources: list[Path], folder: Path, no_run: bool) -> None:
    """Write a new book from a Quarto, Jupyter Book or MyST project, or from loose files."""
    from site_builder.importing.writing import NOTES_FILE, import_book

    pages, notes = import_book(sources, folder, runs=not no_run)
    for note in notes:
        print(note)
    print(f"Wrote a book of {counted(pages, 'page')} in {folder}. Run `shrinkage serve` there.")
    if notes:
        print(f"{counted(len(notes), 'thing')} could not be carried over whole; see {NOTES_FILE}.")


def add(names: list[str], source: str | None, book: Path | None) -> None:
    """Fetch packages for the book's cells and sims, with what they need, into its wheels/."""
    from site_builder.add.adding import add_packages

    added = add_packages(find_book(book), names, source)
    for wheel in added:
        print(f"Added wheels/{wheel.path.name} ({len(wheel.data) / 1e6:.2f} MB)")
    if not added:
        print("The book has that already.")


def mark(
    book: Path,
    files: list[Path],
    roster: Path | None,
    seconds: float,
    late_penalty: float,
    chapter: str | None,
    **outputs: Any,
) -> None:
    """Mark students' hand-ins, and write the marks, a gradebook, feedback and a report."""
    from site_builder.course.homework.command import Wanted, run_mark
    from site_builder.course.homework.marking import Rules

    wanted = Wanted(**outputs)
    for path in wanted.paths:
        _writable(path)
    run_mark(
        find_book(book), DEFAULT_OUT, files, roster, Rules(seconds, late_penalty, chapter), wanted
    )


def quiz(book: Path | None, format: str, out: Path, chapter: list[str]) -> None:
    """Export the numeric and choice exercises for Moodle or Canvas."""
    from site_builder.build import make_site
    from site_builder.course.moodle import moodle_file
    from site_builder.course.qti import canvas_objection, qti_file
    from site_builder.course.questions import quiz_of

    built = make_site(find_book(book), DEFAULT_OUT, answers=True, preview=True)
    made = quiz_of(built, chapter, canvas_objection) if format == "qti" else quiz_of(built, chapter)
    for note in made.notes:
        print(note)
    if not made.questions:
        raise CannotProceed(
            "There is no numeric or choice exercise to export; nothing was written."
        )
    _write(out, moodle_file(made) if format == "moodle" else qti_file(made))
    count = counted(sum(len(question.sets) for question in made.questions), "question")
    print(f"Wrote {count}, with every part and set of numbers: {out}")


def _writable(out: Path) -> Path:
    """Asked before the work, which may take minutes."""
    if not can_write(out):
        raise CannotProceed(
            f"You may not write to {out.absolute()}; name another place with --out."
        )
    return out


def _write(file: Path, data: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(data)


def find_book(given: Path | None) -> Path:
    if given:
        return given.parent if given.name == "book.toml" else given
    nearby = [folder for folder in (Path("content"), Path()) if (folder / "book.toml").is_file()]
    return nearby[0] if nearby else PACKAGED_BOOK


@contextlib.contextmanager
def reporting_mistakes() -> Iterator[None]:
    """An author's mistakes and a refusing disk get a message. Tracebacks are for our bugs."""
    try:
        yield
    except BuildFailed as failure:
        summary = f"{counted(len(failure.problems), 'problem')} found; nothing was written."
        sys.exit(f"{failure}\n{summary}")
    except CannotProceed as reason:
        sys.exit(str(reason))
    except OSError as error:
        sys.exit(f"{error.filename or 'shrinkage'}: {error.strerror or error}")
    except KeyboardInterrupt:
        sys.exit(130)
