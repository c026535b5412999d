"""Code exercises. The build proves that the solution passes and that the starter does not."""

from site_builder.exercises.cells import check_block_imports, report_error, run_as_reader
from site_builder.markup.blocks import Block
from site_builder.markup.document import Document
from site_builder.markup.fences import EXERCISE_ROLES


def check_code(doc: Document, code: dict[str, Block], line: int) -> bool:
    """Reports what is wrong, and returns whether the exercise has all its parts."""
    for role in EXERCISE_ROLES:
        if role not in code:
            doc.report(line, f"this exercise has no {role}; add a ```python {role} block")
            return False
    starter, tests, solution = (code[role] for role in EXERCISE_ROLES)
    problems = len(doc.problems)
    with doc.script.guarded(tests.line, "these tests"):
        doc.script.parse(tests.text, tests.line + 1)
    if len(doc.problems) > problems:
        return True
    check_block_imports(doc, tests)
    solved, _ = run_as_reader(doc, solution, tests.text)
    report_error(doc, solution, solved, "this solution")
    for failure in filter(None, solved["failures"]):
        doc.report(solution.line, f"this solution fails a test: {' '.join(failure.split())}")
    started, _ = run_as_reader(doc, starter, tests.text)
    if not solved["error"] and not solved["failures"]:
        doc.report(tests.line, "these tests check nothing; add an assert at the top level")
    elif not started["error"] and not any(started["failures"]):
        doc.report(starter.line, "this starter already passes; add a test that it fails")
    return True
