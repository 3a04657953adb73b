import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from app.library.scenario import MAX_TEXT, MAX_TITLE
from tests.helpers.browser import PHONE, PORTRAIT, assert_accessible, overflow, tap
from tests.helpers.library import add_set, scenario

PAGES = [
    "/regler",
    "/regler/utmana?own=3&against=4&symbol=direct&creature_bonus=2&creature_symbol=direct",
    "/regler/strategier-och-vald",
    "/regler/pa-skarmen",
    "/spelledare",
    "/integritet",
    "/om-ett-barn-berattar",
    "/brev-hem?sprak=ar",
    "/scenarier/provet",
    "/scenarier/provet/utskrift?sensitive=true",
]


@pytest.mark.parametrize("path", PAGES)
def test_a_page_is_accessible_and_fits_a_phone_with_doubled_text(database, tablet, path):
    add_set(database, [scenario(1, topics=("rast",)), scenario(2, topics=("hemma",))])
    tablet.goto(path)
    assert_accessible(tablet)
    assert "</" not in tablet.locator("main").inner_text()
    tablet.set_viewport_size(PHONE)
    assert overflow(tablet)[0] == 0
    tablet.evaluate("document.documentElement.style.fontSize = '200%'")
    assert overflow(tablet)[0] == 0


def test_a_quarrel_is_settled_by_tapping_and_the_match_is_one_tap_back(tablet):
    tablet.goto("/")
    tap(tablet, "Starta match")
    tablet.get_by_role("link", name="Får vi utmana?").tap()
    for label in ["Öka: Er siffra"] * 4 + ["Minska: Er siffra"] + ["Öka: Siffran ni ska slå"] * 3:
        tablet.get_by_role("button", name=label).tap()
    side = tablet.get_by_role("group", name="Symbolen på den sidan")
    side.get_by_label("Kooperation").tap()
    expect(tablet.locator("#verdict")).to_contain_text("3 mot 3 är lika")
    assert_accessible(tablet)
    side.get_by_label("Direkt aktion").tap()
    expect(tablet.locator("#verdict")).to_contain_text("Ja, ni får utmana!")
    tablet.get_by_role("link", name="Tillbaka till matchen").tap()
    expect(tablet.get_by_role("button", name="Dra scenario")).to_be_visible()


def test_the_toolbar_with_the_rules_is_one_row_on_an_upright_tablet(address, new_tablet):
    tablet = new_tablet(address, PORTRAIT)
    tablet.goto("/")
    tap(tablet, "Starta match")
    tap(tablet, "Vi besegrade en varelse")
    tops = {tool.bounding_box()["y"] for tool in tablet.locator(".toolbar .button.tool").all()}
    assert len(tops) == 1


def test_cards_are_not_printed_until_a_changed_choice_shows_in_them(tablet):
    tablet.goto("/scenarier/skolan/utskrift?sensitive=true")
    expect(tablet.get_by_role("button", name="Skriv ut")).to_be_enabled()
    tablet.get_by_label("Ta med känsliga ämnen").uncheck()
    expect(tablet.get_by_role("button", name="Skriv ut")).to_be_disabled()


def test_no_card_is_split_across_pages_or_shares_one_with_the_answers(database, tablet):
    if not shutil.which("pdftotext"):
        pytest.skip("printing: pdftotext is not installed (Debian's poppler-utils)")
    filler = "Någon knuffar en elev och alla tittar på. " * 30
    lengths = [40, MAX_TEXT - 20, 300, 300, 600, 40, MAX_TEXT - 20, 300, 300, 600, 40]
    texts = [f"Start{n}x {filler[:length]} Slut{n}x" for n, length in enumerate(lengths)]
    texts.append(
        f"Start{len(texts)}x {'W' * (MAX_TEXT - 20)} Slut{len(texts)}x"
    )  # the widest letter
    add_set(database, [scenario(title=filler[:MAX_TITLE], text=text) for text in texts])
    tablet.goto("/scenarier/provet/utskrift")
    pdf = tablet.pdf(prefer_css_page_size=True)
    text = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True)
    pages = text.stdout.decode().split("\f")
    for number in range(len(texts)):
        (page,) = [page for page in pages if f"Start{number}x" in page]
        assert f"Slut{number}x" in page
        assert page.count("Start") == page.count("Provet")  # each card's foot
        assert "Rätt svar" not in page
    assert "".join(pages).count("Rätt svar") == len(texts)


@pytest.mark.parametrize("path", ["/om-ett-barn-berattar", "/brev-hem", "/brev-hem?sprak=uk"])
def test_a_sheet_for_an_adult_prints_on_one_page(tablet, path):
    tablet.goto(path)
    assert len(re.findall(rb"/Type\s*/Page\b", tablet.pdf(prefer_css_page_size=True))) == 1
