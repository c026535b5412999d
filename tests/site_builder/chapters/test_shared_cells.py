import pytest
from support.cells import cell, outputs
from support.tiny import FIRST

pytestmark = pytest.mark.slow  # most start the readers' Python


def test_a_chapters_cells_share_names_but_not_with_exercises_or_other_chapters(tiny):
    ask = "'x' in globals()"
    exercise = f"!!! exercise e\n    Q\n\n{cell(f'y = {ask}; x = 5; y', '    ')}    Solution: S\n\n"
    start = cell("import math; x = math.left = 2")
    second = cell(f"import math; {ask}, hasattr(math, 'left')")
    files = {FIRST: f"# A\n\n{start}{exercise}{cell('x * 3')}", "chapters/02-b.md": second}
    assert list(map(outputs, tiny.make(files).chapters)) == [["", "False", "6"], ["(False, False)"]]


def test_a_cell_that_fails_with_the_shared_names_is_the_one_mistake(tiny):
    [mistake] = tiny.mistakes(cell("sum = 3") + cell("n = sum([1, 1])") + cell("n"))
    assert mistake.startswith("01-first.md:8: this cell failed with TypeError: 'int' object is not")
