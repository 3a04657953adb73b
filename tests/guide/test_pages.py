from urllib.parse import unquote

import pytest
from sqlmodel import select

from app.db.tables.library import ViolenceType
from tests.editor.pages import open_entry


def test_the_rules_are_one_tap_from_the_start_page(visitor):
    assert visitor.follow("Regler").response.url.path == "/regler"
    assert "Först till 12 poäng" in visitor.text
    assert "Tillbaka till matchen" not in visitor.text


def test_the_rules_are_one_tap_from_a_scenario_and_one_tap_back(visitor):
    scenario = visitor.press("Starta match", "Dra scenario").scenario
    assert visitor.follow("Regler").follow("Tillbaka till matchen").scenario == scenario


@pytest.mark.parametrize(
    "trail",
    [
        ["Regler", "Strategier och våldstyper", "Så spelar ni", "Får vi utmana?"],
        ["Regler", "Integritet", "För spelledare", "Läs Skolan", "Skriv ut som kort"],
    ],
)
def test_no_link_in_the_guide_loses_the_way_back_to_the_match(visitor, trail):
    match = visitor.press("Starta match").response.url
    for label in trail:
        links = [link["href"] for link in visitor.follow(label).page.select("main a[href^='/']")]
        assert [
            link for link in links if f"match={match.path.split('/')[-1]}" not in unquote(link)
        ] == []
    assert visitor.follow("Tillbaka till matchen").response.url == match


def test_the_types_of_violence_are_the_ones_that_an_admin_keeps(visitor, database):
    with database.write() as session:
        types = {kind.key: kind for kind in session.exec(select(ViolenceType))}
        types["verbal"].retired = True
        types["physical"].example = {"sv": "Någon <b>nyps</b>."}
    visitor.follow("Regler").follow("Strategier och våldstyper")
    assert "Någon <b>nyps</b>." in visitor.text
    assert "Verbalt" not in visitor.text
    assert len(visitor.page.select(".picture-card img")) == 4 + 4


def test_the_facilitators_plan_fills_45_minutes(visitor):
    badges = visitor.follow("För spelledare").page.select(".step-badge")
    assert sum(int(badge.text.split()[0]) for badge in badges) == 45


def test_the_facilitator_is_told_what_to_do_about_a_disclosure(visitor):
    visitor.follow("För spelledare")
    for words in ("116 111", "Inte granskat"):
        assert words in visitor.text
    visitor.follow("Vad du säger och måste göra, på en sida")
    for words in ("lova inte att hålla tyst", "Anmäl till rektorn", "orosanmälan", "inte ditt fel"):
        assert words in visitor.text


def test_the_letter_home_lists_the_sites_own_contacts_in_each_language(admin, visitor):
    open_entry(admin, "Bris").fill("Telefonnummer", "020 12 34").press("Spara")
    for language, heading in (
        ("English", "parents"),
        ("العربية", "أولياء"),
        ("Українська", "Батькам"),
    ):
        visitor.open(visitor.open("/brev-hem").page.find("a", string=language)["href"])
        assert heading in visitor.heading
        assert "020 12 34" in visitor.text
        assert "116 111" not in visitor.text


def test_the_help_page_says_whom_each_contact_is_for_in_the_chosen_language(visitor):
    page = visitor.open("/hjalp").follow("العربية").page
    contacts = {each.strong.text: each for each in page.select(".contacts li")}
    assert contacts["UMO"].select_one(".badge").text == "13–25 år"
    for part in (page.h1, page.select_one(".lead"), *(each.p for each in contacts.values())):
        assert [each["lang"] for each in part.select(".translation:not([hidden])")] == ["ar"]
