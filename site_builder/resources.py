"""Where the builder's own files are, in a wheel and in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_IN_WHEEL = (_PACKAGE / "assets").is_dir()
_HOME = _PACKAGE if _IN_WHEEL else _PACKAGE.parent

ASSETS = _HOME / "assets"
DIST = ASSETS / "dist"
TEMPLATES = ASSETS / "templates"
PACKAGED_BOOK = _HOME / "content"


def ensure_assets() -> None:
    """In a checkout, redo whichever steps of the package stage are out of date."""
    if not _IN_WHEEL:
        from site_builder.stage.steps import run_stage

        run_stage(ASSETS)
