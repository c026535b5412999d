import pytest

from pycore.sim import Draggable, Menu, MultiSelect, NewSample, Slider, Toggle, View, finish, sim


def test_a_linear_grid_has_clean_stops_and_a_true_zero():
    assert Slider("a", "A", -0.3, 0.3, 0.1, step=0.1).grid() == [-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3]


def test_a_log_grid_holds_both_ends_the_decades_and_the_default():
    grid = Slider("a", "A", 0.1, 10_000, 7, log=True).grid()
    assert {0.1, 1, 7, 10, 100, 1000, 10_000} <= set(grid)
    assert grid == sorted(set(grid))


def test_a_whole_slider_has_integer_stops():
    grid = Slider("n", "N", 2, 50, 10, log=True, whole=True).grid()
    assert all(type(stop) is int for stop in grid)
    assert (grid[0], grid[-1]) == (2, 50)


@pytest.mark.parametrize(
    ("control", "text", "value"),
    [
        (Slider("a", "A", 0, 1, 0), "0.123", 0.123),
        (Menu("m", "M", {"x": "X", "y": "Y"}), "y", "y"),
        (MultiSelect("s", "S", {"x": "X", "y": "Y"}), "y,x", ("x", "y")),
        (MultiSelect("s", "S", {"x": "X"}), "", ()),
        (Toggle("t", "T"), "1", True),
        (NewSample(), "7", 7),
        (Draggable("p", "P", [(0, 0)], (0, 5), (0, 5)), "1,2.5", ((1.0, 2.5),)),
    ],
)
def test_values_are_read_from_links(control, text, value):
    assert control.parse(text) == value


@pytest.mark.parametrize(
    ("control", "text", "cause"),
    [
        (Slider("a", "A", 0, 1, 0), "2", "2 is outside 0 to 1"),
        (Slider("a", "A", 0, 1, 0), "nan", "outside"),
        (Slider("a", "A", 0, 9, 0, whole=True), "1.5", "not a whole number"),
        (Slider("a", "A", 0, 1, 0), "big", "'big' is not a number"),
        (Menu("m", "M", {"x": "X"}), "z", "'z' is not one of x"),
        (Toggle("t", "T"), "maybe", "not 0 or 1"),
        (Draggable("p", "P", [(0, 0)], (0, 5), (0, 5)), "1,2,3,4", "needs 1 points, not 2"),
    ],
)
def test_a_bad_value_names_its_cause(control, text, cause):
    with pytest.raises(ValueError, match=cause):
        control.parse(text)


def test_a_keyword_names_a_control_and_is_passed_with_an_underscore():
    echo = sim("T", caption="", controls=[Slider("lambda", "λ", 0, 9, 1)])(
        lambda lambda_: View([], facts={"given": lambda_})
    )
    assert finish(echo.run({"lambda": 4})).facts == {"given": 4.0}


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"presets": {"Far": {"a": 5}}}, "control 'a': 5 is outside"),
        ({"presets": {"Typo": {"b": 0}}}, "no control 'b'; the controls are a"),
        ({"precompute": ["a"]}, "takes menus and toggles"),
    ],
)
def test_a_faulty_definition_is_refused(settings, cause):
    with pytest.raises(ValueError, match=cause):
        sim("T", caption="", controls=[Slider("a", "A", 0, 1, 0)], **settings)(lambda a: View([]))
