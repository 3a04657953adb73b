import re

import pytest

from app.paths import STATIC, TEMPLATES
from app.web.assets import Assets

# What the content security policy would block, without a word to the visitor.
INLINE = re.compile(
    r"""<script(?![^>]*\s(src=|type="application/json")) | <style | \sstyle\s*=
    | \son[a-z]+=["'] | hx-on | ["'](javascript|js):""",
    re.VERBOSE | re.IGNORECASE,
)


@pytest.mark.parametrize(
    "html",
    ["<script>go()</script>", "<style>", '<p style="top: 0">', '<a onclick="go()">', "<a hx-on:x>"],
)
def test_inline_script_and_style_are_recognised(html):
    assert INLINE.search(html)


def test_no_template_has_inline_script_or_style():
    templates = [path for path in TEMPLATES.rglob("*") if path.is_file()]
    assert templates
    assert [path.name for path in templates if INLINE.search(path.read_text("utf-8"))] == []


def test_every_static_file_that_a_template_names_exists():
    sources = " ".join(path.read_text(encoding="utf-8") for path in TEMPLATES.rglob("*.html"))
    named = set(re.findall(r"""asset\(['"]([^'"]+)['"]\)""", sources))
    named |= {f"art/{name}.svg" for name in re.findall(r"""\bart\("([^"%]+)",""", sources)}
    served = Assets(STATIC).files
    assert "css/site.css" in named
    assert [name for name in named if name not in served] == []


def test_no_template_chooses_a_time_zone_of_its_own():
    """The filters `date` and `date_and_time` use the site's."""
    sources = {path.name: path.read_text("utf-8") for path in TEMPLATES.rglob("*.html")}
    assert [name for name, source in sources.items() if "astimezone(" in source] == []
