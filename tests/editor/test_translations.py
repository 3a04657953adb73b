import pytest
from playwright.sync_api import expect

from app.accounts.logins import LOGIN_LASTS
from app.library.revisions import current_revisions, text_of
from app.library.translations import translations_in_set
from tests.editor.pages import listed, marked, open_scenario, open_set, typed
from tests.helpers.admin import log_in
from tests.helpers.library import add_set, scenario, translate

SOMALI = "Qof ayaa riixaya arday."


@pytest.fixture(autouse=True)
def _two_scenarios(database):
    add_set(database, [scenario(1), scenario(2)])


def open_language(admin, name="somaliska"):
    return (
        open_set(admin).follow("Översättningar").fill("Nytt språk", name).press("Lägg till språket")
    )


def open_translation(admin):
    return open_language(admin).follow("Knuffen 1")


@pytest.fixture
def translated(admin):
    return open_translation(admin).fill("Scenario", SOMALI).press("Spara")


def shown(visitor):
    """What a new match offers in Somali on its first two scenarios."""
    visitor.http.cookies.clear()  # or it would leave out what it swapped last time
    visitor.open("/").tick("Spela utan kort").press("Starta match")
    texts = []
    for button in ("Dra scenario", "Byt scenario"):
        texts += marked(visitor.press(button), ".scenario > [lang=so]")
    return texts


def test_an_admin_adds_a_language_and_works_through_the_set(admin, visitor):
    open_translation(admin).fill("Scenario", SOMALI).press("Spara och ta nästa")
    assert scenario(2).text in admin.text
    assert shown(visitor) == [SOMALI]
    admin.fill("Scenario", "Laba.").press("Spara och ta nästa")
    assert "2 av 2 visas för barnen" in admin.text


@pytest.mark.parametrize(("name", "error"), [("rövarspråket", "inte igen"), ("sv", "redan")])
def test_a_language_that_cannot_be_added_is_explained(admin, name, error):
    assert error in open_language(admin, name).text
    assert typed(admin, "Nytt språk") == name


def test_a_changed_original_hides_the_translation_until_it_is_confirmed(translated, visitor):
    admin = translated
    open_scenario(admin).fill("Ämnen", "rast").fill("Förklaring", "Ny.").press("Spara")
    assert shown(visitor) == [SOMALI]
    open_scenario(admin).fill("Scenario", "Någon sparkar en elev.").press("Spara")
    assert "originalet har ändrats" in admin.text.lower()
    assert shown(visitor) == []
    assert "1 att bekräfta" in open_language(admin).text
    assert "sparkar" in marked(admin.follow("Knuffen 1"), "ins")
    admin.press("Spara och bekräfta")
    assert shown(visitor) == [SOMALI]


def test_an_original_that_changes_while_one_types_is_not_confirmed(admin, visitor):
    saving = open_translation(admin).fill("Scenario", SOMALI).request_for("Spara och ta nästa")
    open_scenario(admin).fill("Scenario", "Någon sparkar en elev.").press("Spara")
    assert "Originalet har ändrats" in admin.show(admin.http.send(saving)).text
    assert (typed(admin, "Scenario"), shown(visitor)) == (SOMALI, [])


def test_two_admins_lose_nothing(translated):
    admin = translated
    other_field = admin.fill("Titel", "Riix").request_for("Spara")
    same_field = admin.reload().fill("Scenario", "Min text.").request_for("Spara")
    removal = admin.reload().request_for("Ja, ta bort översättningen")
    admin.reload().fill("Scenario", "Deras text.").press("Spara")

    admin.show(admin.http.send(other_field))
    assert (typed(admin, "Titel"), typed(admin, "Scenario")) == ("Riix", "Deras text.")
    assert "togs inte bort" in admin.show(admin.http.send(removal)).text
    assert admin.show(admin.http.send(same_field)).status == 409
    assert (marked(admin, "del"), marked(admin, "ins")) == (["Deras"], ["Min"])
    admin.press("Spara")
    assert (typed(admin, "Titel"), typed(admin, "Scenario")) == ("Riix", "Min text.")


def test_a_refused_translation_keeps_what_was_typed(admin):
    open_translation(admin).fill("Titel", "x" * 101).press("Spara")
    assert "högst 100" in admin.text
    assert "åtminstone själva scenariot" in admin.text
    assert typed(admin, "Titel") == "x" * 101


def test_a_translation_can_be_removed(translated, visitor):
    assert listed(translated.press("Ja, ta bort översättningen")) == ["Knuffen 1", "Knuffen 2"]
    assert shown(visitor) == []


def test_types_are_translated_once_for_all_sets_and_two_admins_lose_nothing(translated, visitor):
    admin = open_language(translated).follow("Våldstyper och strategier")
    late = admin.fill("Fysiskt", "Jidh").fill("Verbalt", "Af").request_for("Spara")
    admin.reload().fill("Fysiskt", "Jir").press("Spara")
    assert "Sparad text: Jir" in admin.show(admin.http.send(late)).text
    admin.press("Spara")
    assert (admin.status, typed(admin, "Fysiskt"), typed(admin, "Verbalt")) == (200, "Jidh", "Af")


def test_a_copy_has_the_translations_of_its_original(translated):
    admin = open_scenario(translated).press("Kopiera").follow("Soomaali")
    assert typed(admin, "Scenario") == SOMALI


def test_a_replaced_or_removed_translation_can_be_brought_back(translated, visitor):
    admin = translated.fill("Scenario", "Laba.").press("Spara", "Ja, ta bort översättningen")
    assert f"Scenario: {SOMALI}" in admin.follow("Knuffen 1").text
    admin.press("Ta tillbaka version 1")
    assert shown(visitor) == [SOMALI]
    assert typed(admin.press("Ta tillbaka version 2"), "Scenario") == "Laba."


def test_a_models_translation_that_a_person_rewrites_is_no_longer_the_models(admin):
    label = "Översatt av en AI-modell"
    open_translation(admin).fill("Scenario", SOMALI).tick(label).press("Spara")
    assert admin.fill("Titel", "Riix").press("Spara").field(label).has_attr("checked")
    assert not admin.fill("Scenario", "Laba.").press("Spara").field(label).has_attr("checked")


def test_a_translation_that_is_sent_again_after_a_login_is_quoted_as_typed(translated, clock):
    admin = translated.fill("Scenario", "Laba arday.")
    clock.now += LOGIN_LASTS * 2
    assert marked(log_in(admin.press("Spara")), "blockquote") == ["Laba arday."]


def test_a_replaced_term_is_still_shown(admin):
    admin.open("/admin/begrepp/so").fill("Fysiskt", "Jir").press("Spara")
    assert "Tidigare: Jir" in admin.fill("Fysiskt", "Jidh").press("Spara").text


def test_the_terms_keep_a_draft(admin_tablet):
    admin_tablet.goto("/admin/begrepp/so")
    admin_tablet.get_by_label("Fysiskt", exact=True).fill("Jir")
    admin_tablet.on("dialog", lambda dialog: dialog.accept())
    admin_tablet.reload()
    expect(admin_tablet.get_by_label("Fysiskt", exact=True)).to_have_value("Jir")


@pytest.mark.parametrize("action", ["Kopiera", "Flytta"])
def test_a_set_has_no_translation_into_its_own_language(admin, database, action):
    source = add_set(database, [scenario(3)], "Svenskt")
    translate(database, source, en={"text": "A push."}, so={"text": SOMALI})
    target = add_set(database, [], "English", language="en")
    admin.open(f"/admin/set/{source}").follow("Knuffen 3")
    admin.fill("Kopiera eller flytta till", "English").press(action)
    with database.read() as session:
        [(row, revision)] = current_revisions(session, target)
        translations = translations_in_set(session, target)[row.id]
    texts = {code: t.texts["text"] for code, t in translations.items() if t.fits(text_of(revision))}
    if action == "Kopiera":
        assert (revision.text, texts) == ("A push.", {"so": SOMALI, "sv": scenario(3).text})
    else:
        assert (revision.text, texts) == (scenario(3).text, {"so": SOMALI})


def test_a_renamed_type_says_which_languages_lack_it(admin):
    lacks = "visas bara på svenska bredvid de här språken. Översätt den:"
    assert lacks not in admin.open("/admin/delar").text
    admin.follow("Fysiskt").fill("Namn", "Kroppsligt").press("Spara")
    assert f"”Kroppsligt” {lacks} Arabiska Ukrainska" in admin.text
    admin.follow("Arabiska").fill("Kroppsligt", "جسدي").press("Spara")
    assert f"{lacks} Ukrainska" in admin.open("/admin/delar").text
