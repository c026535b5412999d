"""NumPy and a book's own wheels, and cells that share names, wherever a page can be."""

import pytest
from playwright.sync_api import expect
from support.reading import exercise, feedback, press, run, write
from support.sims import figure, settled, type_value, words
from support.wheels import wheel

CHAPTER = """
# First

```python run
import numpy as np

grid = np.arange(6.0).reshape(2, 3)
print(grid.shape)
```

```python run
from garden import total

grid *= 2
print(total(grid))
```

```python run
print("top", grid.max())
```

!!! exercise norm
    Write it.

    ```python starter
    def norms(rows): ...
    ```

    ```python tests
    assert "grid" not in globals()
    assert close(norms([[3, 4], [0, 1]]), [5, 1])
    ```

    ```python solution
    import numpy
    def norms(rows): return numpy.linalg.norm(rows, axis=1)
    ```
"""
SIM = """
from pycore.sim import *


@sim("Roots", caption="Roots.", controls=[Slider("n", "N", 1, 4, 2, step=1)])
def view(n):
    try:
        import numpy
    except ImportError:
        pass
    if n == int(n):
        return View([Sentence(f"Whole {n:g}.")]) if n < 4 else View([Sentence("Four.")])
    if n < 2:
        return View([Sentence(f"Small {n:g}.")])
    import numpy as np

    x = np.linspace(0, 1, 5)
    chart = Chart(Axis("x", 0, 1), Axis("y", 0, 4), [Line(x, n * x), Points(x, x)])
    root = np.linalg.solve(np.eye(2) * 2, np.random.default_rng(0).uniform(n, n, 2))[0]
    return View([chart, Sentence(f"Half is {root:g}.")])
"""
GARDEN = {
    "garden/__init__.py": "from soil import SCALE\ndef total(a): return a.sum() * SCALE",
    "garden-1.0.data/scripts/dig": "",
}
SOIL = {
    "soil/__init__.py": "from importlib.resources import files\n"
    "SCALE = int(files('soil').joinpath('scale.txt').read_text())",
    "soil/scale.txt": "10",
}
PAGE = "chapters/first.html"


@pytest.fixture(scope="module")
def site(build_book):
    wheels = wheel("garden", GARDEN, needs=["soil>=1", "numpy"]) | wheel("soil", SOIL)
    files = {"chapters/01-first.md": CHAPTER, "sims/roots.py": SIM, "lib/far.py": "import numpy"}
    second = "# Second\n\n```python run\nprint(1)\n```\n\n```python run\nimport lib.far\n```"
    return build_book(files | wheels | {"chapters/02-second.md": second})


def cells_of(page):
    return page.locator(".prose > .cell").all()


def test_from_a_disk_two_cells_share_an_array_and_import_the_books_wheel(page, site):
    page.goto((site / PAGE).as_uri())
    first, second, third = cells_of(page)
    expect(second.locator(".cell-output")).to_have_text("300.0")
    write(first, "import numpy as np, sys\ngrid = np.ones((2, 2))\nprint(sys.platform)")
    for cell in (first, second, third):
        expect(cell).to_contain_text("This output is stale")
    assert run(second) == "80.0"
    expect(first.locator(".cell-output")).to_have_text("emscripten")
    expect(page.locator("[data-stale]")).to_have_count(1)
    assert run(second) == "80.0"  # although it doubles the array in place
    assert run(third) == "top 2.0"
    expect(page.locator("[data-stale]")).to_have_count(0)

    root = exercise(page, "norm")
    write(root, "from numpy.linalg import norm\ndef norms(rows): return norm(rows, axis=1)")
    press(root, "Run the tests")
    expect(feedback(root)).to_contain_text("Every test passes.")

    assert run(third, "import math\nmath.left = 1\nhasattr(math, 'left')") == "True"
    press(third, "Restart")
    assert run(third, "import math\nhasattr(math, 'left'), float(grid.max())") == "(False, 2.0)"

    write(first, "grid = 1 / 0")
    assert "NameError" in run(third)
    expect(third.get_by_role("status")).to_contain_text("after an error in a cell above")
    press(first, "Reset")
    assert run(third) == "(False, 10.0)"


def test_a_reader_who_adds_the_import_gets_it_and_only_then(page, watch, host, site):
    watch.allow("ERR_FAILED")
    server = host(site)
    page.goto(server.url + "chapters/second.html")
    cell = cells_of(page)[0]
    assert run(cell) == "1"
    assert (
        run(cell, "import inspect, pycore\ninspect.getsource(pycore.finish)[:10]") == "'def finish'"
    )
    assert "Here you can import garden, numpy, soil, pycore" in run(cell, "import pandas")
    assert not [path for path in server.requests if "numpy" in path or "wheels" in path]
    page.route("**/numpy.*", lambda route: route.abort(), times=1)
    assert "NumPy could not be downloaded" in run(cell, "print('once')\nimport lib.far")
    assert run(cell) == "once"
    code = "import numpy.ma, numpy.fft, numpy.polynomial\nnumpy.testing.assert_equal(1, 1)\n"
    assert run(cell, code + "float(numpy.polyfit([0, 1], [1, 3], 1)[0].round(9))") == "2.0"
    assert not [path for path in server.requests if "wheels" in path]


def test_a_download_for_a_cell_above_shows_where_run_was_pressed(page, watch, host, site):
    watch.allow("ERR_FAILED")
    page.goto(host(site).url + "chapters/first.html")
    cell, held = cells_of(page)[2], []
    page.route("**/numpy.*", lambda route: held.append(route))
    cell.get_by_role("button", name="Run").click()
    expect(cell.locator(".cell-status")).to_have_text("Loading NumPy… 0%", timeout=60_000)
    held[0].abort()
    expect(cell.locator(".cell-status")).to_contain_text("Check your connection.")


def test_a_sim_gets_numpy_when_it_first_needs_it_with_progress(page, host, site):
    server = host(site)
    page.goto(server.url + "sims/roots.html?n=1.5")
    sim = settled(figure(page), "python")
    assert not [path for path in server.requests if "numpy" in path]
    held = []
    page.route("**/numpy.*", lambda route: held.append(route))
    type_value(sim, "n", "2.5")
    expect(sim.locator(".sim-status")).to_contain_text("Loading NumPy 0%")
    type_value(sim, "n", "1.25")
    assert "Small 1.25." in words(settled(sim))
    type_value(sim, "n", "3.5")
    held[0].continue_()
    assert "Half is 1.75." in words(settled(sim))
    assert not [path for path in server.requests if "library-rest" in path]


def test_numpy_works_in_a_sandboxed_frame(page, watch, host, site, tmp_path):
    watch.allow("woff2|webmanifest")  # the host sends no CORS headers
    address = f"{host(site).url}sims/roots.html?n=2.5"
    frame = f'<link rel="icon" href="data:,"><iframe sandbox="allow-scripts" src="{address}">'
    (tmp_path / "index.html").write_text(frame + "</iframe>")
    page.goto(host(tmp_path).url)
    expect(page.frame_locator("iframe").locator(".view")).to_contain_text("Half is 1.25.")


def test_a_saved_book_has_its_packages(page, watch, host, site):
    watch.allow("ERR_CONNECTION_REFUSED|fetching the script")
    server = host(site)
    page.goto(server.url + "index.html")
    press(page, "Save for offline")
    expect(page.locator("[data-offline]")).to_have_attribute("data-offline", "saved")
    server.stop()
    page.goto(server.url + PAGE)
    assert run(cells_of(page)[1], "import garden\nprint(garden.total(grid))") == "150.0"
