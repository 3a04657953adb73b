"""The docs name only what exists."""

import pkgutil
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
FOLDERS = "app|benchmarks|docs|migrations|scenarios|scripts|static|templates|tests"


def is_importable(name):
    try:
        pkgutil.resolve_name(name)
    except (ImportError, AttributeError):
        return False
    return True


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_path_link_and_python_name_exists(page):
    text = page.read_text(encoding="utf-8")
    paths = [ROOT / path for path in re.findall(rf"`((?:{FOLDERS})/[\w./-]*)`", text)]
    paths += [page.parent / link for link in re.findall(r"\]\((?!https?:)([^)#]+)", text)]
    names = re.findall(r"`(app\.[\w.]+)", text)
    missing = [str(path.relative_to(ROOT)) for path in paths if not path.exists()]
    assert missing + [name for name in names if not is_importable(name)] == []
