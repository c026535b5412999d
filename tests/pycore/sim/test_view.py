import math

import pytest

from pycore.sim import Axis, Chart, Equation, Line, Sentence, View, csv_text, listing, number

AXIS = Axis("x", 0, 1)


@pytest.mark.parametrize("bad", [math.nan, math.inf])
def test_a_view_refuses_a_number_that_is_not_finite(bad):
    with pytest.raises(ValueError, match="use None for a gap"):
        View([Chart(AXIS, AXIS, [Line([0, 1], [0.5, bad])])]).to_json()


def test_the_description_defaults_to_the_sentences():
    assert View([Sentence("One."), Sentence("Two.")]).to_json()["description"] == "One. Two."


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Line([0, 1], [0]), "unequal lengths"),
        (lambda: Line([0], [0], color="pink"), "unknown colour 'pink'"),
        (lambda: Equation(r"\live{a}"), "no value of that name"),
        (lambda: Axis("y", 0, 1, log=True), "above 0"),
    ],
)
def test_mistakes_name_their_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


@pytest.mark.parametrize("values", [[0, 9.3], [-4e-7, 2e-7], [5, 5], [0, 0], [1e9, 1e9 + 3]])
def test_an_axis_around_values_holds_them(values):
    axis = Axis.around("y", values)
    assert axis.low <= min(values) <= max(values) < axis.high


@pytest.mark.parametrize(
    ("value", "text"),
    [(0, "0"), (100, "100"), (-0.012345, "−0.0123"), (12345, "12,300"), (1.5e-7, "1.5 × 10⁻⁷")],
)
def test_numbers_read_as_in_a_sentence(value, text):
    assert number(value) == text


def test_a_listing_joins_its_last_name_with_and():
    assert [listing(list(names)) for names in ("", "a", "abc")] == ["none", "a", "a, b and c"]


def test_text_stays_text_in_a_spreadsheet():
    assert csv_text(["=1+1", "a,b"], [[-1.5, "@x"]]) == "'=1+1,\"a,b\"\n-1.5,'@x\n"
