"""A sentence is added to each chapter of this book: to `build` again, and to see it in `serve`."""

import re
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright
from support.books import REPOSITORY, SHRINKAGE

from site_builder.publish.chromium import launch_chromium


def add_sentence(chapter):
    sentence = f"A sentence from {time.time_ns()}."
    chapter.write_text(f"{chapter.read_text()}\n\n{sentence}\n")
    return sentence


def build_seconds(folder):
    started = time.perf_counter()
    subprocess.run([SHRINKAGE, "build"], cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - started


def rebuilds(folder, chapters):
    for chapter in chapters:
        unchanged = build_seconds(folder)
        add_sentence(chapter)
        yield unchanged, build_seconds(folder)


def waits_for_the_page(folder, chapters):
    command = [SHRINKAGE, "serve", "--port", "0"]
    with (
        subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as playwright,
    ):
        try:
            home = next(
                found[0] for line in server.stdout if (found := re.search(r"http\S+", line))
            )
            page = launch_chromium(playwright).new_page(viewport={"width": 1366, "height": 650})
            for chapter in chapters:
                page.goto(f"{home}chapters/{chapter.stem.partition('-')[2]}.html")
                page.wait_for_timeout(1000)
                started, sentence = time.perf_counter(), add_sentence(chapter)
                page.wait_for_function(
                    "words => document.body?.textContent.includes(words)", arg=sentence, polling=20
                )
                yield time.perf_counter() - started
        finally:
            server.terminate()


def summary(values, unit=""):
    return f"median {statistics.median(values):.2f}{unit}, worst {max(values):.2f}{unit}"


def main():
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        chapters = sorted(shutil.copytree(REPOSITORY / "content", folder / "content").glob("ch*/*"))
        print(f"Cold build: {build_seconds(folder):.0f} s")
        build_seconds(folder)
        pairs = list(rebuilds(folder, chapters))
        print("Nothing changed:", summary([same for same, _ in pairs], " s"))
        print("A sentence added, against that:", summary([edit / same for same, edit in pairs]))
        print("Saved to shown:", summary(list(waits_for_the_page(folder, chapters)), " s"))


if __name__ == "__main__":
    main()
