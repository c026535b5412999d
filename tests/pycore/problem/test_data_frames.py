"""Data as people have it: frames and tables with categories, and sparse matrices."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import pycore

RANDOM = np.random.default_rng(0)
FRAME = pd.DataFrame(
    {
        "size": RANDOM.normal(size=30),
        "city": ["Pune", "Agra", "Pune", "Goa", "Pune"] * 6,
        "grade": pd.Categorical([3, 1, 2] * 10),
        "new": RANDOM.random(30) < 0.5,
    }
)
Y = FRAME["size"] + 2 * (FRAME.city == "Goa") + RANDOM.normal(size=30)
NAMES = ["size", "city: Agra", "city: Goa", "grade: 2", "grade: 3", "new"]


def test_categories_become_named_indicators():
    by_hand = pd.get_dummies(FRAME, prefix_sep=": ")[NAMES]
    fit, expected = pycore.fit(FRAME, Y, 0.05), pycore.fit(by_hand, Y, 0.05)
    assert (fit.names, fit.coef) == (NAMES, pytest.approx(expected.coef))
    assert fit.predict(FRAME.iloc[3:4, ::-1]) == pytest.approx(expected.predict(by_hand)[3:4])
    assert pycore.fit(FRAME.assign(y=Y), "y", 0.05).coef == fit.coef
    with pytest.raises(pycore.InputError, match="'Oslo' at row 0"):
        fit.predict(FRAME.assign(city="Oslo"))


def test_a_table_fits_as_its_frame_does():
    frame = FRAME.drop(columns=["grade", "new"]).assign(y=Y)
    table = pycore.read_table(frame.to_csv(index=False, sep=";", decimal=","))
    fit = pycore.fit(table, "y")
    assert (fit.names, fit.coef) == (NAMES[:3], pytest.approx(pycore.fit(frame, "y").coef))
    assert fit.predict(table) == pytest.approx(fit.predict(frame))


def test_a_category_is_one_group_and_takes_one_factor():
    assert pycore.group_lasso(FRAME, Y).members == {
        "size": [0],
        "city": [1, 2],
        "grade": [3, 4],
        "new": [5],
    }
    assert pycore.group_lasso(FRAME, Y, [*"abba"]).members == {"a": [0, 5], "b": [1, 2, 3, 4]}
    factors = {"new": 1, "city": 0, "size": 1, "grade": 1}
    assert pycore.fit(FRAME, Y, 99, penalty_factors=factors).active == [1, 2]


@pytest.mark.parametrize(
    ("column", "words"),
    [
        ([*map(str, range(29)), "n/a"], r"not a number \('n/a'\) at row 29, column 'odd'"),
        (["1,5", "2,5"] * 15, r"not a number \('1,5'\)"),
        ([f"row {i}" for i in range(30)], "a name or free text"),
        (["a", "b", None] * 10, "missing value at row 2, column 'odd'"),
        (pd.date_range("2027-01-01", periods=30), "holds dates"),
        (["2027-01-01", "2027-01-02"] * 15, "holds dates"),
    ],
)
def test_a_column_that_is_no_category_is_not_taken_for_one(column, words):
    with pytest.raises(pycore.InputError, match=words):
        pycore.fit(FRAME.assign(odd=column), Y)


def test_a_sparse_matrix_is_made_dense_or_refused_by_name():
    X = sparse.random(30, 8, 0.3, "csr", random_state=0)
    assert pycore.fit(X, Y).predict(X) == pycore.fit(X.toarray(), Y).predict(X.toarray())
    with pytest.raises(pycore.InputError, match="sparse matrix of 1,000,000 by 1,000"):
        pycore.fit(sparse.csr_array((10**6, 1000)), Y)


def test_new_rows_are_matched_by_name_however_they_come():
    fit, turned = pycore.fit(FRAME, Y, 0.05), FRAME.iloc[:2, ::-1]
    expected = fit.predict(FRAME[:2])
    for rows in (
        turned.to_dict("records"),
        turned.to_dict("list"),
        [turned.iloc[0], turned.iloc[1]],
    ):
        assert fit.predict(rows) == pytest.approx(expected)
    for row in (turned.iloc[1], turned.iloc[1].to_dict()):
        assert fit.predict(row) == pytest.approx(expected[1:])


def test_rows_whose_labels_pair_them_otherwise_are_refused():
    with pytest.raises(pycore.InputError, match="same row labels in different orders"):
        pycore.fit(FRAME.sort_values("size"), Y)
