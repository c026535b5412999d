"""The browser, the build and scikit-learn agree before any rounding."""

import numpy as np
import pytest
from sklearn.linear_model import Lasso, Ridge
from sklearn.preprocessing import scale
from support.content import SIM_NAMES
from support.sims import block_python, figure, settled, slide, type_value, words

from pycore.sim import finish

ANSWER = "([name, state]) => shrinkagePython.run('pycore.sim.live:answer', { name, state })"


def numbers_in(value):
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return [number for item in value for number in numbers_in(item)]
    return [value] if isinstance(value, int | float) else []


def assert_agree(got, expected, what):
    assert len(got) == len(expected), what
    gaps = np.abs(np.subtract(got, expected)) / np.maximum(1, np.abs(expected))
    assert np.all(gaps <= 1e-8), what


@pytest.mark.parametrize("scheme", ["http", "file"])
def test_pyodide_the_build_and_scikit_learn_agree(page, book_site, book_url, book_sim, scheme):
    from data import medical

    root = book_url if scheme == "http" else f"{book_site.as_uri()}/"
    page.goto(f"{root}sims/ridge-vs-lasso.html?data=medical")
    sim = settled(figure(page), "precomputed")
    type_value(sim, "lambda", "7.25")
    assert "λ = 7.25" in words(settled(sim, "python"))

    state = {"lambda": 7.25, "data": "medical"}
    live = page.evaluate(ANSWER, ["ridge-vs-lasso", state])
    built = finish(book_sim("ridge-vs-lasso").run(state)).to_json()
    assert_agree(numbers_in(live), numbers_in(built), "the build")
    X, y = scale(np.array(medical().X)), scale(np.array(medical().y))
    oracles = Ridge(alpha=7.25), Lasso(alpha=7.25 / (2 * len(y)), tol=1e-14, max_iter=10**6)
    bars = next(panel for panel in live["panels"] if panel["kind"] == "Bars")
    for series, oracle in zip(bars["series"], oracles, strict=True):
        assert np.count_nonzero(series["values"]) > 3
        assert_agree(series["values"], oracle.fit(X, y).coef_, series["label"])


def test_every_sim_draws_the_same_in_pyodide_as_in_the_build(page, book_url, book_sim):
    page.goto(f"{book_url}index.html")
    for name in SIM_NAMES:
        state = {control.name: control.default for control in book_sim(name).controls}
        built = finish(book_sim(name).run(state)).to_json()
        assert_agree(numbers_in(page.evaluate(ANSWER, [name, state])), numbers_in(built), name)


def test_every_main_slider_answers_with_python_blocked(page, watch, book_url, book_sim):
    watch.allow("ERR_FAILED")
    block_python(page)
    for name in [name for name in SIM_NAMES if book_sim(name).main]:
        page.goto(f"{book_url}sims/{name}.html")
        sim, seen = figure(page), set()
        for end in ("min", "max"):
            slide(sim.locator("[type=range]").first, end)
            seen.add(settled(sim, "precomputed").locator(".view").inner_html())
        assert len(seen) == 2, name
