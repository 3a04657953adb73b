"""Each catalogue is whole, and no template has text of its own."""

import ast
import re

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po
from bs4 import BeautifulSoup
from jinja2 import Environment

from app.paths import LOCALES, TEMPLATES
from scripts.translations import forms, save, source_messages, untranslated, update

PLACEHOLDER = re.compile(r"%\(\w+\)[a-z]|%.?")
SPOKEN_ATTRIBUTES = ("title", "aria-label", "placeholder", "alt")
CLASS_BLOCKS = re.compile(r"{% block (width|stage) %}.*?{% endblock %}|{% macro room_for.*")
SAME_IN_ANY_LANGUAGE = {"Beastander", "· Beastander", "beastander admin password"}


@pytest.fixture(scope="module")
def messages():
    return source_messages()


@pytest.fixture(scope="module", params=sorted(LOCALES.glob("*.po")), ids=lambda path: path.stem)
def catalogue(request):
    with request.param.open("rb") as file:
        return read_po(file, abort_invalid=True)


def ids(catalogue):
    return {forms(message.id) for message in catalogue if message.id}


def test_the_catalogue_holds_the_texts_of_the_source_and_no_others(catalogue, messages):
    assert (ids(messages) ^ ids(catalogue), catalogue.obsolete) == (set(), {}), "make translations"


def test_no_text_stands_inside_an_f_string_where_python_3_11_hides_it_from_babel():
    hidden = [
        ast.unparse(call)
        for path in LOCALES.parent.rglob("*.py")
        for string in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(string, ast.JoinedStr)
        for call in ast.walk(string)
        if isinstance(call, ast.Call) and ast.unparse(call.func) in ("_", "ngettext")
    ]
    assert hidden == []


def test_every_text_is_translated(catalogue):
    assert untranslated(catalogue) == []


def test_a_translation_has_the_placeholders_of_its_swedish(catalogue):
    assert [
        translation
        for message in catalogue
        for translation in forms(message.string)
        if message.id
        and set(PLACEHOLDER.findall(translation))
        not in [set(PLACEHOLDER.findall(swedish)) for swedish in forms(message.id)]
    ] == []


def test_a_translation_has_no_markup_since_templates_do_not_escape_it(catalogue):
    texts = [text for message in catalogue if message.id for text in forms(message.string)]
    assert [text for text in texts if re.search(r'[<>"]', text)] == []


def test_updating_adds_a_new_text_drops_an_old_one_and_doubts_a_reworded_one(tmp_path):
    path, source = tmp_path / "pl.po", Catalog()
    before = update(path, source)
    before.add("Starta matchen", "Graj")
    before.add("Ångra", "Cofnij")
    save(path, before)
    source.add("Starta match")
    source.add("Svara")
    assert untranslated(update(path, source)) == ["Starta match", "Svara"]
    saved = path.read_text("utf-8")
    assert ("nplurals=3" in saved, "Graj" in saved, "Cofnij" in saved) == (True, True, False)


def own_text(template):
    """What the template says outside Jinja's tags, where gettext cannot reach it."""
    template = CLASS_BLOCKS.sub("", template)
    html = "".join(text if kind == "data" else " " for _, kind, text in Environment().lex(template))
    page = BeautifulSoup(f"<div>{html}</div>", "html.parser")
    for always_swedish in page.select("[lang=sv]"):  # such as a letter home
        always_swedish.extract()
    labels = [tag[name] for name in SPOKEN_ATTRIBUTES for tag in page.select(f"[{name}]")]
    texts = {text.strip() for text in (*page.strings, *labels)}
    return sorted(text for text in texts - SAME_IN_ANY_LANGUAGE if re.search(r"[^\W\d]{2}", text))


@pytest.mark.parametrize(
    "template", ["<p>{{ name }} Hej</p>", '<img alt="Hej">', "{% if a %}Hej{% endif %}"]
)
def test_text_outside_gettext_is_recognised(template):
    assert own_text(template + '{# Nej #}<b title="{{ _("Ja") }}">{{ _("Ja") }}</b>') == ["Hej"]


def test_no_template_has_text_outside_gettext():
    found = {path: own_text(path.read_text("utf-8")) for path in TEMPLATES.rglob("*.html")}
    assert found
    assert {str(path.relative_to(TEMPLATES)): text for path, text in found.items() if text} == {}
