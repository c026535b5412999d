"""The `shrinkage` command."""

import contextlib
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from site_builder.problems import BuildFailed
from site_builder.resources import PACKAGED_BOOK

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

BookFolder = Annotated[
    Path | None,
    typer.Argument(
        metavar="[BOOK]",
        help="The folder with book.toml. By default ./content, else ., else the packaged book.",
        show_default=False,
    ),
]
OutFolder = Annotated[Path, typer.Option(metavar="DIR", help="Where to write the site.")]
DEFAULT_OUT = Path("build/site")


@app.callback()
def main() -> None:
    """Build an interactive book from Markdown and Python."""


@app.command()
def build(book: BookFolder = None, out: OutFolder = DEFAULT_OUT) -> None:
    """Build the book into a static site."""
    from site_builder.build import build_site

    started = time.monotonic()
    with reporting_mistakes():
        built = build_site(find_book(book), out)
    made = f"{_count(len(built.chapters), 'chapter')} and {_count(len(built.sims), 'sim')}"
    took = f"{time.monotonic() - started:.1f} s, {_count(built.files_changed, 'file')} written"
    typer.echo(f"Built {made} ({took}): {out / 'index.html'}")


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
        summary = f"{_count(len(failure.problems), 'problem')} found; nothing was written."
        typer.echo(f"{failure}\n{summary}", err=True)
        raise typer.Exit(1) from None
    except OSError as error:
        typer.echo(f"{error.filename or 'shrinkage'}: {error.strerror or error}", err=True)
        raise typer.Exit(1) from None


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"
