"""The docs name only what exists, and the Python names that they call public still import."""

import pkgutil
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
FOLDERS = "app|benchmarks|docs|migrations|scenarios|scripts|static|templates|tests"

PUBLIC_SINCE_1_0_0 = {
    "app.accounts.guard": "admin_router",
    "app.db": "Database.read Database.write",
    "app.ishav.rules": "choices.decide game.apply",
    "app.movelog": """Game MoveLog NoSuchGameError StaleMoveError delete_games is_token new_token
        notice_of_stale_tap replace_address""",
    "app.rules": """MAX_MOVES WINNING_SCORE Action AnswerKey Choice Draw IllegalMoveError Match Move
        Phase Reason Setup Strategy Team Turn apply decide history legal_actions points_by_source
        refusal scenarios_met start""",
    "app.server": "create_app",
    "app.settings": "Settings",
    "app.site": "Visit",
}


def is_importable(name):
    try:
        pkgutil.resolve_name(name)
    except (ImportError, AttributeError):
        return False
    return True


def test_the_public_names_import():
    public = [f"{at}.{name}" for at, names in PUBLIC_SINCE_1_0_0.items() for name in names.split()]
    assert [name for name in public if not is_importable(name)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_path_link_and_python_name_exists(page):
    text = page.read_text(encoding="utf-8")
    paths = [ROOT / path for path in re.findall(rf"`((?:{FOLDERS})/[\w./-]*)`", text)]
    paths += [page.parent / link for link in re.findall(r"\]\((?!https?:)([^)#]+)", text)]
    names = re.findall(r"`(app\.[\w.]+)", text)
    missing = [str(path.relative_to(ROOT)) for path in paths if not path.exists()]
    assert missing + [name for name in names if not is_importable(name)] == []
