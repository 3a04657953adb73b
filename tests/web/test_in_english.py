"""The real pages and the command in English, where all Swedish is content and marked as such."""

import re

import pytest
from click.testing import CliRunner

from app.cli import main
from app.web.middleware import LANGUAGE_COOKIE
from tests.helpers.crawl import crawl
from tests.imports.pages import tally, upload

SWEDISH = re.compile(
    r"[åäö]|\b(och|att|det|som|inte|ett|ni|du|har|med|av|lag|ja|nej|spela\w*|skolan)\b",
    re.IGNORECASE,
)
PROPER_NAMES = re.compile("Siri och ishavspiraterna|Norwegian bokmål")
# Back to Swedish, to what is no page, or to the same pages for another set.
DETOURS = re.compile("/sprak/|/static/|/exportera/|/mall/|/scenarier/(?!skolan$|skolan/utskrift$)")
ONWARDS = "Show my cards|Play |Attack|Roll|Next duel"


def unmarked_swedish(visitor):
    """A <title> cannot mark a part of itself, so it is left out."""
    assert visitor.page.html["lang"] == "en"
    texts = [(text.parent, text) for text in visitor.page.body.strings] + [
        (tag, tag[name])
        for name in ("title", "aria-label", "placeholder", "alt")
        for tag in visitor.page.find_all(attrs={name: True})
    ]
    return [
        text.strip()
        for tag, text in texts
        if SWEDISH.search(PROPER_NAMES.sub("", text))
        and (tag.get("lang") or tag.find_parent(lang=True)["lang"]) != "sv"
    ]


@pytest.fixture
def in_english():
    """Switches a visitor to English, and checks every page that it sees from then on."""
    found = {}

    def switch(visitor):
        show = visitor.show

        def show_and_check(response):
            assert response.status_code < 500
            if show(response).page.body:
                found.update(dict.fromkeys(unmarked_swedish(visitor), response.url.path))
            for detour in visitor.page.find_all(href=DETOURS) + visitor.page.find_all(src=DETOURS):
                detour.extract()
            return visitor

        visitor.http.cookies.set(LANGUAGE_COOKIE, "en", domain="127.0.0.1")
        visitor.show = show_and_check
        return visitor.open("/")

    yield switch
    assert found == {}


def look_around(visitor):
    """Opens every kind of page that links lead to from here."""
    return {link for _page, link, status in crawl(visitor, visitor.response.url) if status == 200}


def test_swedish_is_recognised_unless_it_is_marked(visitor):
    visitor.follow("English").page.h1.string = "Dags att spela!"
    assert unmarked_swedish(visitor) == ["Dags att spela!"]
    visitor.page.h1["lang"] = "sv"
    assert unmarked_swedish(visitor) == []


def test_the_english_set_is_the_default(visitor, in_english):
    in_english(visitor).press("Start match", "Draw scenario")
    assert visitor.page.select_one("[data-scenario]").find_parent(lang=True)["lang"] == "en"


def test_a_match_on_a_swedish_set(visitor, in_english):
    in_english(visitor).tick("Skolan").press("Start match", "We defeated a creature")
    visitor.press("Draw scenario", "Swap scenario", "It worked", "Answer")
    assert "Tick at least one box" in visitor.text
    visitor.tick("Physical").press("Answer", "Next team’s turn", "End the match")
    assert visitor.heading == "Team Sun won!"
    assert "Defeated a creature" in visitor.follow("Match history").text


def test_a_lesson(new_visitor, in_english):
    leader, table = in_english(new_visitor()), in_english(new_visitor())
    leader.open("/lektion").tick("Skolan").press("Start a lesson")
    code = leader.page.select_one("[data-lesson-code]")["data-lesson-code"]
    table.fill("Lesson code", code).press("Join", "Start match", "Draw scenario")
    table.press("It did not work").tick("Physical").press("Answer", "Call the game leader")
    leader.reload().press("Pause all tables")
    assert "Look up!" in table.reload().page.get_text()
    leader.press("Carry on playing", "End the lesson")
    overview = leader.response.url
    assert "Anyone may pass" in leader.follow("Talk about the lesson").text
    assert "Tables that met it" in leader.open(f"{overview}/underlag").text
    leader.open("/klass").fill("Name of the class", "5A").press("Create class")
    school_class = leader.response.url
    leader.press("Start with only a projector").follow("Start the slides").press("Show the answer")
    leader.open(school_class).press("Prepare for a substitute")
    assert "1 lesson" in leader.open(school_class).follow("Term summary").text
    assert "Move the match" in leader.open(f"{overview}/bord/1").text


def test_the_arctic_game(visitor, in_english):
    in_english(visitor).open("/ishavsspelet").press("Start the game")
    for _tap in range(15):
        visitor.press(next(label for label in visitor.buttons if re.match(ONWARDS, label)))
    visitor.open("/ishavsspelet").follow("Continue the game")
    assert visitor.press("End the game").result


def test_the_guide_and_the_admin_pages(admin, visitor, in_english):
    visitor.press("Starta match", "Dra scenario").follow("Flagga scenariot")
    visitor.tick("Det har ett stavfel").press("Skicka flaggan")
    opened = look_around(in_english(admin).open("/admin"))
    assert {"/regler", "/scenarier/skolan/utskrift", "/admin/delar", "/admin/inkorg"} <= opened


def test_errors(visitor, in_english):
    assert in_english(visitor).open("/finns-inte").status == 404
    assert visitor.open("/match/borta").status == 404
    assert "Write a message." in visitor.open("/support").press("Send").text
    assert "That code is wrong" in visitor.open("/").fill("Lesson code", "0000").press("Join").text


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_the_english_template_imports(admin, in_english, extension):
    template = in_english(admin).http.get(f"/admin/mall/{extension}").content
    assert tally(upload(admin, template, f"winter.{extension}")) == [1, 0, 0, 0]
    assert "The bike helmet" in admin.press("Import").text


def test_the_command_reads_english_headers_and_names_faults_in_english(tmp_path):
    file = tmp_path / "winter.csv"
    file.write_text("Scenario,Types of violence\n100% {sure} %(row)s,loud %s {0}\n")
    environment = {"BEASTANDER_DATA_DIR": str(tmp_path), "BEASTANDER_LANGUAGE": "en"}
    output = CliRunner().invoke(main, ["sets", "check", str(file)], env=environment).output
    assert "Row 2, column B" in output
    assert "is not a type of violence" in output
    assert not SWEDISH.search(output)
