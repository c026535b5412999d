"""The whole analysis of a reader's file in Chromium, beside scikit-learn's on CPython.

Both start from the file's bytes, hold out a quarter of the rows, tune ridge, the lasso and the
elastic net by 5-fold CV on 34 penalties, fit without a penalty too, and score all four. Times are
by the wall clock. Python has started before it does, but ours includes loading NumPy.
"""

import io
import re
import tempfile
import time
import tracemalloc
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import sync_playwright
from sklearn import linear_model as lm
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.preprocessing import StandardScaler
from support.books import SMALLEST_BOOK, build, write_files
from support.content import sims_of_the_book
from support.own_data import PAGE, book_files, numeric_table, with_categories
from support.sims import figure, settled
from threadpoolctl import threadpool_limits

from pycore import finish
from site_builder.publish.chromium import launch_chromium

PENALTIES = 34
TABLES = [(5000, 30, False), (5000, 30, True), (2000, 250, False), (50_000, 30, False)]
ROUNDS = 3
WATCH_MEMORY = """() => {
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages) {
    globalThis.heap = this;
    return grow.call(this, pages);
  };
}"""
HEAP = "globalThis.heap ? heap.buffer.byteLength / 2 ** 20 : 0"


def scikit_learn_models(classes):
    if not classes:
        return lm.LinearRegression(), [
            lm.RidgeCV(np.logspace(-1, 7, PENALTIES), cv=5),
            lm.LassoCV(alphas=PENALTIES, eps=1e-4, cv=5),
            lm.ElasticNetCV(alphas=PENALTIES, eps=1e-4, cv=5),
        ]
    shared = {"Cs": PENALTIES, "cv": 5, "scoring": "neg_log_loss"}
    return lm.LogisticRegression(C=np.inf), [
        lm.LogisticRegressionCV(l1_ratios=[mix], solver="saga" if mix else "lbfgs", **shared)
        for mix in (0, 1, 0.5)
    ]


def scikit_learn_seconds(data, classes):
    start = time.perf_counter()
    table = pd.read_csv(io.BytesIO(data))
    X, X_held, y, y_held = train_test_split(table.iloc[:, :-1], table["y"], random_state=0)
    scaler = StandardScaler().fit(X)
    X, X_held = scaler.transform(X), scaler.transform(X_held)
    plain, tuned = scikit_learn_models(classes)
    cross_val_score(plain, X, y)
    for model in [plain, *tuned]:
        model.fit(X, y).score(X_held, y_held)
    return time.perf_counter() - start


def peak_size(process):
    """In MB, where Linux says."""
    status = Path(f"/proc/{process}/status")
    return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) / 1024 if status.exists() else 0


def in_the_browser(browser, site, file):
    """Seconds from choosing the file to the drawn results; Python's heap and the peak size of the
    page's whole process, in MB; and whether the reader was asked about waiting."""
    session, page = browser.new_browser_cdp_session(), browser.new_page()
    page.set_default_timeout(300_000)

    page.goto((site / PAGE).as_uri() + "?seed=77")  # No frame has it, so Python starts.
    page.wait_for_selector("[data-source=python][data-state=ready]")
    sim, worker = settled(figure(page)), page.workers[0]
    worker.evaluate(WATCH_MEMORY)
    start = time.perf_counter()
    sim.locator("input[type=file]").set_input_files(file)
    page.wait_for_function("document.body.innerText.includes('separated by commas')", polling=50)
    if asked := (wait := sim.get_by_role("button", name=re.compile("^All "))).count():
        wait.click()
    page.wait_for_function("document.body.innerText.includes('regression for y')", polling=50)
    seconds = time.perf_counter() - start
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    peak = max(peak_size(each["id"]) for each in processes if each["type"] == "renderer")
    measured = seconds, worker.evaluate(HEAP), peak, bool(asked)
    page.close()
    return measured


def peak_megabytes(sim, rows):
    """On CPython. The browser's heap starts with room to spare, which hides a small table."""
    text = numeric_table(rows, 30)
    tracemalloc.start()
    assert finish(sim.run({"file": text})).facts
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 2**20


def print_memory(scratch):
    with sims_of_the_book(scratch / "cache") as load:
        small, large = (peak_megabytes(load("your-data"), rows) for rows in (5000, 50_000))
    print(
        f"Peak memory at ten times the rows: x {large / small:.1f} ({small:.0f} to {large:.0f} MB)"
    )


def run(playwright, site, text, scratch):
    (scratch / "table.csv").write_text(text)
    with launch_chromium(playwright) as browser:
        return in_the_browser(browser, site, scratch / "table.csv")


def describe(seconds, heap, peak, asked):
    memory = f"Python's heap {heap:.0f} MB, the page's process {peak:.0f} MB"
    return f"{seconds:.1f} s; {memory}" + "; asked first" * asked


def main(scratch):
    site = build(write_files(scratch / "book", SMALLEST_BOOK | book_files()), scratch / "site")
    warnings.simplefilter("ignore")
    with sync_playwright() as playwright, threadpool_limits(1):
        for rows, columns, classes in TABLES:
            text = numeric_table(rows, columns, classes)
            pairs = [
                (run(playwright, site, text, scratch), scikit_learn_seconds(text.encode(), classes))
                for _ in range(ROUNDS)
            ]
            ratios = [ours[0] / theirs for ours, theirs in pairs]
            ours, theirs = map(min, zip(*pairs, strict=True))
            print(
                f"Your data, {rows:,} x {columns}{', two classes' * classes}: median "
                f"{np.median(ratios):.1f} and worst {max(ratios):.1f} times scikit-learn's time "
                f"(at most 4). Its best is {theirs:.2f} s, and ours {describe(*ours)}",
                flush=True,
            )
        # At all three limits: 48 numbers and 6 words in a row make nearly 20 MB, and 300 terms.
        largest = run(playwright, site, with_categories(numeric_table(50_000, 48), 6), scratch)
        print(f"Your data, 50,000 x 300: {describe(*largest)}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
        print_memory(Path(folder))
