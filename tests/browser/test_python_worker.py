"""assets/src/python/, driven directly on a tiny book's page, with the real Pyodide."""

import shutil
import subprocess

import pytest

from site_builder.core.resources import ASSETS

TASKS = """
import sys, time

def add(a, b):
    return {"sum": a + b, "platform": sys.platform}

def count(seconds):
    start = time.perf_counter()
    while (spent := time.perf_counter() - start) < seconds:
        yield spent / seconds
    return "counted"

def run(code):
    scope = {}
    exec(code, scope)
    return scope.get("answer")
"""


@pytest.fixture(scope="module")
def probe_site(build_book):
    settings = {"book.toml": 'title = "T"\npublish = ["lib", "data"]'}
    site = build_book(settings | {"lib/tasks.py": TASKS, "data/note.txt": "λ from the book"})
    bundle = [shutil.which("npx"), "esbuild", "src/python/python.ts", "--bundle"]
    wasm = next(site.glob("runtime/pyodide.asm.*.bin"))
    options = ["--global-name=probe", f"--define:PYODIDE_WASM_BYTES={wasm.stat().st_size}"]
    subprocess.run([*bundle, *options, f"--outfile={site}/probe.js"], cwd=ASSETS, check=True)
    index = site / "index.html"
    index.write_bytes(index.read_bytes() + b'<script src="probe.js"></script>')
    return site


PREPARE = """() => {
  window.python = probe.sharedPython();
  window.outcome = (run) => run.catch((error) => error.name);
  window.exec = (code, options) => python.run("lib.tasks:run", { code }, options);
}"""


@pytest.fixture(scope="module")
def live(browser, probe_site):
    """One page for the tests that leave Python in working order."""
    with browser.new_page() as page:
        page.goto((probe_site / "index.html").as_uri())
        page.evaluate(PREPARE)
        yield page


def test_answers_over_http_with_rising_progress(page, host, probe_site):
    page.goto(host(probe_site).url + "index.html")
    page.evaluate(PREPARE)
    page.evaluate("() => { window.seen = []; python.watch((status) => seen.push(status)) }")
    answer = page.evaluate('python.run("lib.tasks:add", { a: 2, b: 0.5 })')
    assert answer == {"sum": 2.5, "platform": "emscripten"}
    seen = page.evaluate("seen")
    assert (seen[0]["phase"], seen[-1]) == ("loading", {"phase": "ready", "progress": 1})
    assert [status["progress"] for status in seen] == sorted({s["progress"] for s in seen})


def test_answers_in_a_sandboxed_frame(page, watch, host, probe_site, tmp_path):
    watch.allow("woff2|webmanifest")  # the host sends no CORS headers
    frame = f'<iframe sandbox="allow-scripts" src="{host(probe_site).url}index.html"></iframe>'
    (tmp_path / "index.html").write_text(f'<link rel="icon" href="data:,">{frame}')
    page.goto(host(tmp_path).url)
    inner = page.frames[1]
    inner.evaluate(PREPARE)
    assert inner.evaluate("origin") == "null"
    assert inner.evaluate('python.run("lib.tasks:add", { a: 1, b: 2 })')["sum"] == 3


def test_a_failed_download_can_be_retried(page, watch, host, probe_site):
    watch.allow("ERR_FAILED")
    page.route("**/runtime/pyodide.asm.*", lambda route: route.abort(), times=1)
    page.goto(host(probe_site).url + "index.html")
    page.evaluate(PREPARE)
    assert page.evaluate('outcome(exec("answer = 1"))') == "PythonUnavailable"
    assert page.evaluate("python.status.phase") == "failed"
    assert page.evaluate('exec("answer = 1")') == 1


@pytest.mark.parametrize("name", ["pyodide.asm", "library-core", "worker"])
def test_a_damaged_download_fails_and_does_not_hang(page, watch, host, probe_site, name):
    watch.allow(".")
    page.route(f"**/runtime/{name}.*", lambda route: route.fulfill(body="<p>Please log in</p>"))
    page.goto(host(probe_site).url + "index.html")
    page.evaluate(PREPARE)
    assert page.evaluate('outcome(exec("answer = 1"))') == "PythonUnavailable"


def test_a_download_that_is_cut_short_fails_and_does_not_hang(page, watch, host, probe_site):
    watch.allow(".")
    half = next(probe_site.glob("runtime/pyodide.asm.*.bin")).read_bytes()[:1_000_000]
    page.route("**/runtime/pyodide.asm.*", lambda route: route.fulfill(body=half))
    page.goto(host(probe_site).url + "index.html")
    page.evaluate(PREPARE)
    assert page.evaluate('outcome(exec("answer = 1"))') == "PythonUnavailable"


def test_the_books_files_are_in_the_working_folder(live):
    code = "answer = open('data/note.txt').read()"
    assert live.evaluate("exec", code) == "λ from the book"


def test_every_module_of_the_first_library_imports_without_the_second(live):
    listed = (ASSETS / "stage/core-modules.txt").read_text().splitlines()
    names = [name.removesuffix(".*") for line in listed for name in line.split("#")[0].split()]
    code = f"""
import sys
for name in {names}: __import__(name)
answer = [sys.modules["random"].__file__, any("rest" in folder for folder in sys.path)]
"""
    assert live.evaluate("exec", code) == ["/lib/python314.zip/random.pyc", False]


def test_a_module_outside_the_first_library_fetches_the_second(live):
    code = """
import asyncio, fractions, importlib.metadata, json.tool, statistics, zipfile
answer = [statistics.median([3, 1, 2]), "é".encode("cp1252")[0], asyncio.Queue.__name__]
"""
    assert live.evaluate("exec", code) == [2, 0xE9, "Queue"]
    assert live.evaluate('outcome(exec("import tkinter"))') == "PythonError"


def test_an_exception_comes_with_its_traceback(live):
    error = live.evaluate('exec("1 / 0").catch((e) => [e.name, e.message, e.traceback])')
    assert error[:2] == ["PythonError", "ZeroDivisionError: division by zero"]
    assert "/book/lib/tasks.py" in error[2]
    assert "pycore/browser" not in error[2]


@pytest.mark.parametrize("code", ["raise SystemExit", "def f(): f()\nf()", "answer = 1e999"])
def test_python_outlives_a_task_that_misbehaves(live, code):
    assert live.evaluate("(code) => outcome(exec(code))", code) == "PythonError"
    assert live.evaluate("python.status.phase") == "ready"


def test_long_work_takes_turns_and_gives_way_to_newer_input(live):
    order = live.evaluate("""async () => {
      const order = [];
      const note = async (run) => order.push(await outcome(run));
      const count = (seconds, onProgress) =>
        python.run("lib.tasks:count", { seconds }, { channel: "a", onProgress });
      let endless;
      await new Promise((underWay) => { endless = note(count(1000, underWay)); });
      await note(exec("answer = 'other'", { channel: "b" }));
      await Promise.all([note(count(0.1)), endless]);
      return order;
    }""")
    assert order == ["other", "Superseded", "counted"]


def test_stop_ends_a_loop_that_floods_its_output(live):
    result = live.evaluate("""async () => {
      let printed = "", run;
      await new Promise((flooded) => {
        const onOutput = (text) => (printed += text).length >= 200_000 && flooded();
        run = outcome(exec("while True: print('é' * 99)", { onOutput }));
      });
      python.stop();
      return [await run, printed.slice(0, 2), printed.length, await exec("answer = 7")];
    }""")
    assert result == ["Stopped", "éé", 200_000, 7]
