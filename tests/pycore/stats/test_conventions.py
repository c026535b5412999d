"""Mixes of the two penalties, in other conventions and in other units."""

import numpy as np
import pytest
from designs import ordinary

import pycore


@pytest.mark.parametrize("mix", [0, 0.3, 0.9, 1])
def test_lambda_and_its_mix_name_the_same_penalty(mix):
    X, y = ordinary()
    l1_ratio = pycore.from_lambda_mix(mix)
    fit = pycore.fit(X, y, pycore.from_lambda(7, len(y), l1_ratio), l1_ratio)
    w = np.array(fit.coef_std)
    textbook = fit.rss + 7 * (mix * abs(w).sum() + (1 - mix) * w @ w)
    assert 2 * len(y) * fit.objective == pytest.approx(textbook)
    assert pycore.to_lambda_mix(l1_ratio) == pytest.approx(mix)


@pytest.mark.parametrize("unit", [1e-4, 1, 1e5])
def test_a_balanced_mix_gives_the_same_fit_in_any_units(unit):
    X, y = ordinary()
    plain, y = pycore.fit_path(X, y / y.std(), l1_ratio=0.5), y / y.std() * unit
    path = pycore.fit_path(X, y, l1_ratio=pycore.balanced_l1_ratio(0.5, pycore.sd(y)))
    for share in (0.5, 0.05):
        ours, wanted = (p.at(share * p.alpha_max) for p in (path, plain))
        assert np.array(ours.coef) / unit == pytest.approx(wanted.coef, rel=1e-8)
