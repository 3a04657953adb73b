"""Translations as a table meets them."""

import pytest
from playwright.sync_api import expect
from sqlalchemy import event

from app.db.tables.library import ViolenceType
from app.i18n import language_of
from app.languages import find_language
from app.library.revisions import current_revisions, save_revision
from app.library.terms import all_terms
from app.library.translations import REMOVED, save_translations, shipped_terms
from app.library.turn_words import strategy_texts
from app.rules import Strategy
from tests.helpers.browser import LANDSCAPE, PORTRAIT, assert_accessible, overflow, tap
from tests.helpers.library import LONGEST, LONGEST_TRANSLATED, add_set, scenario, translate
from tests.helpers.server import ServerProcess
from tests.helpers.visitor import Visitor, words
from tests.scenarios.figures import default_types

ENGLISH = {"text": "Someone pushes a pupil.", "explanation": "It hurts.", "question": "Why?"}
ARABIC = {"text": "شخص يدفع تلميذًا."}


@pytest.fixture
def set_id(database):
    set_id = add_set(database, [scenario()])
    translate(database, set_id, en=ENGLISH, ar=ARABIC)
    return set_id


def draw(visitor):
    return visitor.open("/").press("Starta match", "Dra scenario")


def shown(visitor):
    return [words(text) for text in visitor.page.select("[data-translation]:not([hidden])")]


def test_a_device_remembers_its_language_until_it_is_turned_off(set_id, visitor):
    assert shown(draw(visitor)) == []
    visitor.follow("العربية")
    assert visitor.scenario == scenario().text
    assert words(visitor.page.select_one(".scenario > [lang=ar][dir=rtl]")) == ARABIC["text"]
    assert words(visitor.page.select_one("[data-note-for]:not([hidden])")) == "Översatt av AI"
    assert shipped_terms()["ar"]["Fysiskt"] in shown(visitor.press("Lyckades"))
    assert ARABIC["text"] in shown(draw(visitor))
    assert shown(visitor.follow("العربية")) == []


def test_the_english_interface_shows_english_until_another_choice_is_made(set_id, visitor):
    match = draw(visitor).response.url
    assert shown(visitor.open("/sprak/en").open(match)) == [ENGLISH["text"]]
    assert shown(visitor.follow("English")) == []


def test_a_translation_gives_away_no_answer(set_id, visitor):
    for page in (draw(visitor).follow("English").response, visitor.press("Lyckades").response):
        assert ENGLISH["explanation"] not in page.text
        assert ENGLISH["question"] not in page.text
    visitor.tick("Fysiskt").press("Svara")
    assert {"Physical", ENGLISH["explanation"], ENGLISH["question"]} <= set(shown(visitor))


def test_a_running_match_never_gets_the_translation_of_another_wording(
    set_id, database, clock, visitor
):
    draw(visitor).follow("English")
    with database.write() as session:
        ((row, _revision),) = current_revisions(session, set_id)
        save_revision(session, row, scenario(text="Någon sparkar en elev."), "admin", clock())
    assert ENGLISH["text"] in shown(visitor.reload())
    translate(database, set_id, en={"text": "Someone kicks a pupil."})
    assert "kicks" not in visitor.reload().response.text
    assert "Someone kicks a pupil." in shown(draw(visitor))


def test_a_reworded_type_loses_its_translation(set_id, database, visitor):
    with database.write() as session:
        session.get_one(ViolenceType, "physical").name = {"sv": "Kroppsligt"}
    terms = shipped_terms()["ar"]
    texts = shown(draw(visitor).follow("العربية").press("Lyckades"))
    assert (terms["Verbalt"] in texts, terms["Fysiskt"] in texts) == (True, False)


def test_a_tap_reads_no_translation(set_id, database, visitor):
    draw(visitor)
    statements = []
    event.listen(database.engine, "before_cursor_execute", lambda *sent: statements.append(sent[2]))
    assert ENGLISH["text"] in visitor.press("Lyckades", headers={"HX-Request": "true"}).text
    assert statements
    assert [statement for statement in statements if "translation" in statement] == []


def test_a_text_runs_the_way_that_most_of_its_letters_do(set_id, database, visitor):
    translate(database, set_id, ku={"title": "Pêl", "text": "TikTok لە کاتی پشوودا دەکاتەوە."})
    assert [each["dir"] for each in draw(visitor).page.select("span[lang=ku]")] == ["ltr", "rtl"]


@pytest.mark.process
def test_a_translation_that_another_worker_removed_is_not_dealt(set_id, settings, database, clock):
    htmx = {"HX-Request": "true"}
    with ServerProcess(settings) as other:
        table = Visitor(other.address)
        assert ARABIC["text"] in draw(table).response.text
        with database.write() as session:
            ((row, _revision),) = current_revisions(session, set_id)
            save_translations(session, {(row.id, "ar"): REMOVED}, "admin", clock())
        dealt = table.open("/").press("Starta match").press("Dra scenario", headers=htmx).response
        assert (ARABIC["text"] in dealt.text, ENGLISH["text"] in dealt.text) == (False, True)


def test_every_shipped_term_is_translated_and_still_worded_so(visitor, database):
    with database.read() as session:
        terms = set(all_terms(session))
    translated = {code: set(each) for code, each in shipped_terms().items()}
    assert translated == {"ar": terms, "uk": terms}
    wordings = {text["sv"] for kind in default_types() for text in (kind.name, kind.description)}
    wordings |= {
        strategy_texts(each, "sv")[part] for each in Strategy for part in ("strategy", "meaning")
    }
    page = visitor.open("/regler/strategier-och-vald").text
    assert [wording for wording in wordings if wording not in page] == []


@pytest.mark.parametrize(
    ("typed", "language"),
    [
        ("UK", ("uk", "Українська", "ltr")),
        ("fa", ("fa", "فارسی", "rtl")),
        ("zh_hant", ("zh-Hant", "繁體中文", "ltr")),
        ("Farsi", ("fa", "فارسی", "rtl")),
        ("dari", ("fa-AF", "دری", "rtl")),
        ("prs", ("prs", "دری", "rtl")),
        ("pashto", ("ps", "پښتو", "rtl")),
        ("sorani", ("ckb", "کوردیی ناوەندی", "rtl")),
        ("ku", ("ku", "Kurdî", "ltr")),
        ("samiska", ("se", "Davvisámegiella", "ltr")),
        ("ua", ("uk", "Українська", "ltr")),
        ("qqq", ("qqq", "Qqq", "auto")),
    ],
)
def test_any_language_has_a_name_and_a_direction(typed, language):
    assert language_of(find_language(typed)) == language


@pytest.mark.parametrize("viewport", [LANDSCAPE, PORTRAIT], ids=["landscape", "portrait"])
def test_the_longest_translation_opens_offline_fits_and_is_remembered(
    database, address, new_tablet, viewport
):
    translate(database, add_set(database, [LONGEST]), **LONGEST_TRANSLATED)
    tablet = new_tablet(address, viewport)
    text = tablet.locator(".scenario > [lang=uk]")
    tablet.goto("/")
    tap(tablet, "Starta match")
    tap(tablet, "Dra scenario")
    tablet.context.set_offline(True)
    with tablet.expect_event("requestfailed", lambda request: "code=uk" in request.url):
        tablet.get_by_role("link", name="Українська").tap()
    expect(text).to_be_visible()
    assert overflow(tablet) == (0, 0)
    tablet.context.set_offline(False)
    with tablet.expect_response(lambda response: "code=uk" in response.url):
        tap(tablet, "Lyckades")
    expect(text).to_be_visible()
    assert overflow(tablet) == (0, 0)
    tablet.reload()
    expect(text).to_be_visible()
    assert_accessible(tablet)
