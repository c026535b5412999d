"""A cold build of 150 chapters, beside MkDocs Material.

Both get the same Markdown and run as commands, in turns. Material has its usual search and
leaves math for the browser. It is installed on first use, in build/mkdocs.
"""

import compileall
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from support.books import REPOSITORY, SHRINKAGE, write_files

CHAPTERS, SECTIONS, RUNS = 150, 10, 3
MATERIAL = "mkdocs-material==9.8.3"
MKDOCS_YML = """
site_name: Long
docs_dir: chapters
theme: {name: material}
markdown_extensions:
  [admonition, footnotes, pymdownx.superfences, pymdownx.arithmatex: {generic: true}]
"""
INLINE = [r"\beta_{%d}", r"\lambda = %d", r"x_{%d}^2", r"\frac{1}{n + %d}", r"\|w\|_1 \le %d"]
DISPLAY = (
    r"\hat\beta = \arg\min_\beta \sum_{i=1}^{%d} (y_i - x_i^\top \beta)^2 + \lambda \|\beta\|^2"
)


def chapter(number, vocabulary):
    """2,000 words and 70 formulas. No formula recurs anywhere in the book."""
    generator = random.Random(number)
    serials = iter(range(number * 100, number * 100 + 70))

    def sentence():
        words = generator.choices(vocabulary, k=33)
        formula = generator.choice(INLINE) % next(serials)
        return f"{' '.join(words[:20])} ${formula}$ *{words[20]}* {' '.join(words[21:])}."

    blocks = [f"# Chapter {number}"]
    for section in range(SECTIONS):
        blocks += [f"## Section {section}", *(f"{sentence()} {sentence()}" for _ in range(3))]
        blocks.append(f"$$\n{DISPLAY % next(serials)}\n$$")
    return "\n\n".join(blocks) + "\n"


def write_book(folder):
    vocabulary = sorted(
        {word for word in (REPOSITORY / "LICENSE").read_text().lower().split() if word.isalpha()}
    )
    files = {f"chapters/{n:03}-c{n}.md": chapter(n, vocabulary) for n in range(1, CHAPTERS + 1)}
    return write_files(folder, files | {"book.toml": 'title = "Long"', "mkdocs.yml": MKDOCS_YML})


def install_mkdocs():
    home = REPOSITORY / "build/mkdocs"
    if not (home / "bin/mkdocs").exists():
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        subprocess.run([home / "bin/pip", "install", "-qq", MATERIAL], check=True)
    return home / "bin/mkdocs"


def seconds(command, folder):
    started = time.perf_counter()
    subprocess.run([command, "build"], cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - started


def main():
    mkdocs = install_mkdocs()
    for package in ("pycore", "site_builder"):  # as pip has done for MkDocs
        compileall.compile_dir(REPOSITORY / package, quiet=1)
    rounds = []
    with tempfile.TemporaryDirectory() as temporary:
        book = write_book(Path(temporary))
        for _ in range(RUNS):
            shutil.rmtree(book / "build", ignore_errors=True)
            rounds.append((seconds(mkdocs, book), seconds(SHRINKAGE, book)))
    material, cold = map(statistics.median, zip(*rounds, strict=True))
    print(f"MkDocs Material, {CHAPTERS} chapters: {material:.1f} s (median of {RUNS})")
    print(f"Cold build: {cold:.1f} s, {cold / material:.2f} of Material's (at most 2)")


if __name__ == "__main__":
    main()
