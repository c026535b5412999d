"""The settings that libraries keep for the whole process, and so from one chapter to the next."""

import sys
import warnings

_FILTERS_AT_START = list(warnings.filters)


def reset_printing() -> None:
    """How a chapter's values and warnings are shown must not depend on which ran before it."""
    if numpy := sys.modules.get("numpy"):
        numpy.set_printoptions(
            precision=8, threshold=1000, edgeitems=3, linewidth=75, suppress=False, legacy=False
        )
    if pandas := sys.modules.get("pandas"):
        with warnings.catch_warnings(action="ignore"):  # Some of the options are deprecated.
            pandas.reset_option(r"^display\.")
    # A library adds filters as it is imported, which is only once. Those name a message or module.
    kept = [each for each in warnings.filters if each in _FILTERS_AT_START or each[1] or each[3]]
    warnings.resetwarnings()
    warnings.filters.extend(kept)  # type: ignore[attr-defined]
