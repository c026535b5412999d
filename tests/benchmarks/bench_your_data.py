"""From Fit to the drawn results in Chromium, beside the same tuning by scikit-learn on CPython.

Each has read the file already. It holds out a quarter of the rows, tunes ridge, the lasso and the
elastic net by 5-fold CV on 34 penalties, fits without a penalty too, and scores them all. For
counts scikit-learn has ridge alone, and tunes only that. Times are by the wall clock.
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
from sklearn.model_selection import GridSearchCV, cross_val_score, train_test_split
from sklearn.preprocessing import StandardScaler
from support.books import SMALLEST_BOOK, build, write_files
from support.content import sims_of_the_book
from support.own_data import PAGE, book_files, numeric_table, with_categories
from support.sims import figure, settled
from threadpoolctl import threadpool_limits

from pycore import finish
from site_builder.publish.chromium import launch_chromium

PENALTIES = 34
TABLES = [
    *((400, 12, family) for family in ("gaussian", "binomial", "multinomial", "poisson")),
    *((5000, 30, family) for family in ("gaussian", "binomial", "multinomial", "poisson")),
    (2000, 250, "gaussian"),
    (50_000, 30, "gaussian"),
    (80, 2000, "gaussian"),
    (80, 2000, "binomial"),
    (200, 20_000, "gaussian"),
]
ROUNDS = 3
WATCH_MEMORY = """() => {
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages) {
    globalThis.heap = this;
    return grow.call(this, pages);
  };
}"""
SHOWS = """(words) => new RegExp(words).test(
  document.querySelector("[data-state=ready] .view")?.textContent)"""
HEAP = "globalThis.heap ? heap.buffer.byteLength / 2 ** 20 : 0"


def scikit_learn_models(family, eps):
    if family == "poisson":
        ridge = GridSearchCV(lm.PoissonRegressor(), {"alpha": np.logspace(3, -4, PENALTIES)})
        return lm.PoissonRegressor(alpha=0), [ridge]
    if family == "gaussian":
        return lm.LinearRegression(), [
            lm.RidgeCV(np.logspace(-1, 7, PENALTIES), cv=5),
            lm.LassoCV(alphas=PENALTIES, eps=eps, cv=5),
            lm.ElasticNetCV(alphas=PENALTIES, eps=eps, cv=5),
        ]
    shared = {"Cs": PENALTIES, "cv": 5, "scoring": "neg_log_loss"}
    return lm.LogisticRegression(C=np.inf), [
        lm.LogisticRegressionCV(l1_ratios=[mix], solver="saga" if mix else "lbfgs", **shared)
        for mix in (0, 1, 0.5)
    ]


def scikit_learn_seconds(table, family):
    start = time.perf_counter()
    X, X_held, y, y_held = train_test_split(table.iloc[:, :-1], table.iloc[:, -1], random_state=0)
    scaler = StandardScaler().fit(X)
    X, X_held = scaler.transform(X), scaler.transform(X_held)
    plain, tuned = scikit_learn_models(family, 1e-4 if X.shape[0] > X.shape[1] else 1e-2)
    cross_val_score(plain, X, y)
    for model in [plain, *tuned]:
        model.fit(X, y).score(X_held, y_held)
    return time.perf_counter() - start


def peak_size(process):
    """In MB, where Linux says."""
    status = Path(f"/proc/{process}/status")
    return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) / 1024 if status.exists() else 0


def in_the_browser(browser, site, file):
    """Seconds for Fit, for reading the file and for Judge; and in MB, Python's heap and the peak
    size of the page's whole process."""
    session, page = browser.new_browser_cdp_session(), browser.new_page()
    page.set_default_timeout(300_000)

    page.goto((site / PAGE).as_uri() + "?seed=77")  # No frame has it, so Python starts.
    page.wait_for_selector("[data-source=python][data-state=ready]")
    sim, worker = settled(figure(page)), page.workers[0]
    worker.evaluate(WATCH_MEMORY)

    def seconds(act, words):
        start = time.perf_counter()
        act()
        page.wait_for_function(SHOWS, arg=words, polling=5)
        return time.perf_counter() - start

    def press(name):
        return lambda: sim.get_by_role("button", name=name).dispatch_event("click")

    reading = seconds(lambda: sim.locator("input[type=file]").set_input_files(file), "separated by")
    page.wait_for_timeout(3000)  # The reader looks at the columns, and NumPy comes.
    fitting = seconds(press("Fit"), "keeps|will take about")
    if sim.get_by_text("will take about").count():
        fitting = seconds(press(re.compile("^All ")), "keeps")
    judging = seconds(press("Judge"), "held-out rows its")
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    peak = max(peak_size(each["id"]) for each in processes if each["type"] == "renderer")
    measured = fitting, reading, judging, worker.evaluate(HEAP), peak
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


def describe(fitting, reading, judging, heap, peak):
    times = f"{fitting:.2f} s, with {reading:.1f} s to read and {judging:.1f} s to judge"
    return f"{times}; Python's heap {heap:.0f} MB, the page's process {peak:.0f} MB"


def main(scratch):
    site = build(write_files(scratch / "book", SMALLEST_BOOK | book_files()), scratch / "site")
    warnings.simplefilter("ignore")
    with sync_playwright() as playwright, threadpool_limits(1):
        for rows, columns, family in TABLES:
            text = numeric_table(rows, columns, family, seed=2027)
            table = pd.read_csv(io.StringIO(text))
            pairs = [
                (run(playwright, site, text, scratch), scikit_learn_seconds(table, family))
                for _ in range(ROUNDS if rows * columns < 10**6 else 1)
            ]
            ratios = [ours[0] / theirs for ours, theirs in pairs]
            ours, theirs = map(min, zip(*pairs, strict=True))
            print(
                f"Your data, {rows:,} x {columns:,}, {family}: median "
                f"{np.median(ratios):.1f} and worst {max(ratios):.1f} times scikit-learn's time "
                f"(at most 2). Its best is {theirs:.2f} s, and ours {describe(*ours)}",
                flush=True,
            )
        for name, text in {
            "5,000 x 30, cox": numeric_table(5000, 30, "cox"),
            "50,000 x 300": with_categories(numeric_table(50_000, 48), 6),
            "200,000 x 49, near the limit": numeric_table(200_000, 48),
        }.items():
            print(
                f"Your data, {name}: {describe(*run(playwright, site, text, scratch))}", flush=True
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
        print_memory(Path(folder))
