"""Where the data folders are: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
CHECKOUT = None if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent
_ROOT = CHECKOUT or _PACKAGE / "_data"

MIGRATIONS = _ROOT / "migrations"
PLANS = _ROOT / "plans"
SCENARIOS = _ROOT / "scenarios"
STATIC = _ROOT / "static"
TEMPLATES = _ROOT / "templates"
LOCALES = _PACKAGE / "locales"
