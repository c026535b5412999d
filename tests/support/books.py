"""Writing tiny books, and building any book as a user does."""

import subprocess
import sys
import textwrap
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
SHRINKAGE = Path(sys.executable).with_name("shrinkage")

SMALLEST_BOOK = {
    "book.toml": 'title = "Tiny"\n',
    "chapters/01-first.md": "# First\n\nSome text.\n",
}


def write_files(folder, files):
    """Write {path: text or bytes}. Text is dedented."""
    for name, content in files.items():
        file = folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(textwrap.dedent(content).encode() if isinstance(content, str) else content)
    return folder


def shrinkage(*arguments, **options):
    """Run the command, and return the finished process whatever its exit code."""
    return subprocess.run([SHRINKAGE, *arguments], capture_output=True, text=True, **options)


def build(book, out):
    done = shrinkage("build", book, "--out", out)
    assert done.returncode == 0, done.stdout + done.stderr
    return out
