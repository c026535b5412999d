"""Packages from Pyodide's distribution, from `shrinkage add` to Run."""

import base64
import re

import pytest
from playwright.sync_api import expect
from support.books import SMALLEST_BOOK, build, shrinkage, write_files
from support.cells import cell
from support.distribution import write_distribution
from support.reading import press, run

PAGE = "chapters/first.html"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"><script>alert(2)</script></svg>'
STAND_IN_CELLS = [
    "print(1)",
    "import pandas\nprint('<script>alert(3)</script>')\npandas.DataFrame()",
    """import sklearn, numpy, warnings, importlib.metadata as about
lines = sklearn.scipy.contourpy.contour_generator(z=numpy.eye(2)).lines(0.5)
print(len(lines), sklearn.scipy.LIBRARIES, about.distribution("numpy").read_text("RECORD") != None)
with warnings.catch_warnings(action="ignore"):  # it uses a name that Pyodide has deprecated
    sklearn.threadpoolctl.threadpool_limits(1)
sklearn.joblib.Parallel()(sklearn.joblib.delayed(abs)(n) for n in (-1, -2))""",
    f"""from pycore.browser.outputs import Plot, pending
pending.append(Plot("image/svg+xml", "{base64.b64encode(SVG.encode()).decode()}", (9, 9), '"><b>'))
print("below")""",
]
REAL_CELLS = [
    """import pandas as pd
from sklearn.datasets import load_diabetes
from sklearn.linear_model import LassoCV, lasso_path

X, y = load_diabetes(return_X_y=True, as_frame=True)
fit = LassoCV(cv=5).fit(X, y)
print("R2 is", round(fit.score(X, y), 1))
pd.DataFrame({"weight": fit.coef_}, index=X.columns)""",
    """import matplotlib.pyplot as plt

alphas, weights, _ = lasso_path(X, y - y.mean())
plt.semilogx(alphas, weights.T)
plt.axvline(fit.alpha_, color="black")
plt.title("The lasso path")
plt.show()""",
    "import statsmodels.api as sm\nprint(round(sm.OLS(y, sm.add_constant(X)).fit().rsquared, 3))",
]


def site_with(folder, cells, *added):
    chapter = "# First\n\n" + "".join(map(cell, cells))
    book = write_files(folder / "book", SMALLEST_BOOK | {"chapters/01-first.md": chapter})
    done = shrinkage("add", *added, cwd=book)
    assert done.returncode == 0, done.stderr
    return build(book, folder / "site")


def assert_run_gives_what_was_built(page):
    def shown(each):
        images = each.locator("img").evaluate_all("(all) => all.map((one) => one.alt)")
        return each.locator(".cell-output").text_content(), images

    for each in page.locator(".cell").all():
        built = shown(each)
        run(each)
        assert shown(each) == built


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("distribution")
    write_distribution(folder)
    return site_with(folder, STAND_IN_CELLS, "scikit-learn", "pandas", "--from", folder.as_uri())


def test_from_a_disk_they_run_as_at_the_build_and_nothing_shown_is_script(page, site):
    alerts = []
    page.on("dialog", lambda dialog: alerts.append(dialog.dismiss()))
    page.goto((site / PAGE).as_uri())
    assert_run_gives_what_was_built(page)
    _, frame, compiled, plot = page.locator(".cell-output").all()
    expect(frame.locator("th").first).to_have_text("<img src=x onerror=alert(1)>")
    expect(frame.locator("tbody td")).to_have_text(["2019.50", "1.25"])
    expect(compiled).to_have_text("2 ['libshared.so'] True [1, 2]")
    expect(plot.locator("img:first-child + pre")).to_have_text("below")
    assert (alerts, page.locator(".cell-output :is(script, b, svg)").count()) == ([], 0)


def test_each_loads_only_on_import_with_what_it_needs_and_with_progress(page, host, site):
    def fetched():
        return {
            path.rpartition("/")[2].partition(".")[0]
            for path in server.requests
            if "wheels" in path
        }

    server, held = host(site), []
    page.goto(server.url + PAGE)
    plain, frame, compiled, _ = page.locator(".cell").all()
    assert (run(plain), fetched()) == ("1", set())
    run(frame)
    assert fetched() == {"numpy", "pandas"}
    # What needs it arrives first, and must wait.
    page.route("**/wheels/libshared.*", lambda route: held.append(route))
    press(compiled, "Run")
    expect(compiled.get_by_role("status")).to_contain_text(
        re.compile(r"Loading scikit-learn… [1-9]\d%")
    )
    held[0].continue_()
    expect(compiled.locator(".cell-output")).to_contain_text("[1, 2]")


@pytest.mark.distribution
def test_the_real_scikit_learn_fits_a_lasso_and_matplotlib_draws_its_path(page, tmp_path):
    site = site_with(tmp_path, REAL_CELLS, "scikit-learn", "pandas", "matplotlib", "statsmodels")
    page.goto((site / PAGE).as_uri())
    assert_run_gives_what_was_built(page)
    table, plot, summary = page.locator(".cell-output").all()
    expect(table).to_contain_text("R2 is 0.5")
    expect(table.locator("tbody tr")).to_have_count(10)
    assert plot.get_by_alt_text("The lasso path").evaluate("(image) => image.naturalWidth") > 300
    expect(summary).to_contain_text("0.518")
    squares = "import numpy as np\npd.DataFrame({'n': np.arange(70_001)}) ** 2"
    assert "dtype=np.int64" in run(page.locator(".cell").last, squares)
