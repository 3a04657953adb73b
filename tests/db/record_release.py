"""Record this release's format for the tests of later ones: `make release-fixture`.

It uses a scratch site as people would, and keeps its backup with what each game's page showed.
"""

import json
import lzma
from importlib.metadata import version
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from app.server import create_app
from app.settings import Settings
from tests.editor.pages import open_entry, picture, save_with_file
from tests.helpers.admin import EMAIL, PASSWORD
from tests.helpers.lesson import Class, play_scenario
from tests.helpers.plans import type_into, write_own
from tests.helpers.server import FakeClock, run_command, serving
from tests.helpers.visitor import Visitor, words
from tests.imports.pages import upload

RELEASED = Path(__file__).with_name("released")
PLAN = "/lektionsplaner/askadaren"
SHEET = "titel;scenario;våldstyper\nMössan;Någon kastar en elevs mössa i snön.;Materiellt\n"
SOMALI = "Qof ayaa koofiyadda arday ku tuuraya barafka."
SITE_NAME = "Modiga i Lund"
OWN_PLAN, OWN_SCENARIO, PLACE = "Vår egen lektion", "Någon gömmer zebrans skor.", "Ishallen"


def standing(page):
    powers = [meter["data-power"] for meter in page.page.select("[data-power]")]
    cards = [
        [square["data-square"], card["data-card"]]
        for square in page.page.select("[data-square]")
        for card in square.select("[data-card]")
    ]
    on_board = {"board": cards} if cards else {}
    return {"scores": page.scores, "powers": powers, "result": page.result} | on_board


def log_in(visitor):
    visitor.open("/admin").fill("E-postadress", EMAIL).fill("Lösenord", PASSWORD)
    return visitor.press("Logga in")


def _keep_the_library(admin):
    upload(admin, SHEET.encode()).press("Importera")
    admin.open("/admin/set").follow("Vintern").follow("Mössan")
    admin.fill("Förklaring", "Mössan är någon annans.").press("Spara")
    admin.open("/admin/set").follow("Vintern").follow("Översättningar")
    admin.fill("Nytt språk", "somaliska").press("Lägg till språket").follow("Mössan")
    admin.fill("Scenario", SOMALI).press("Spara")
    admin.open("/admin/set").follow("Vintern").follow("Granska")
    admin.press("Alla på sidan är granskade")
    save_with_file(open_entry(admin, "Stoppis"), picture("red"))
    admin.open("/admin/delar").follow("Ny plats").fill("Namn", PLACE)
    save_with_file(admin, picture("green"))
    admin.open("/admin/webbplats").fill("Webbplatsens namn", SITE_NAME)
    save_with_file(admin, picture("blue"))
    upload(admin, SHEET.encode(), "våren.csv")  # left in its preview


def _write_to_support(visitor):
    visitor.follow("Support").fill("Meddelande", "Hej!\nFinns spelet på fler språk?")
    visitor.page.find(id="consent-true")["checked"] = ""
    visitor.press("Skicka")


def _play_matches(arrive):
    won = arrive()
    won.page.select_one("[name=name_1]")["value"] = "Räv & Ö"
    play_scenario(won.press("Starta match"))
    play_scenario(won, "Misslyckades", "Psykiskt", "Verbalt")
    won.press("Dra scenario", "Byt scenario", "Lyckades", "Ångra", "Lyckades")
    won.tick("Psykiskt").press("Svara", "Nästa lags tur", "Fel lag?", "+1 Lag Måne")
    while not won.result:
        ways_on = ("Visa resultatet", "Vi besegrade en varelse", "Nästa lags tur")
        won.press(next(label for label in ways_on if label in won.buttons))
    cardless = arrive()
    cardless.page.select_one("[name=harder][value=true]")["checked"] = ""
    play_scenario(cardless.tick("Spela utan kort").press("Starta match"))
    flagger = arrive().open(cardless.press("Dra scenario", "Lyckades").response.url)
    flagger.follow("Flagga scenariot").tick("Svaret verkar vara fel").press("Skicka flaggan")
    return [won, cardless]


def _play_on_the_board(player, taps):
    """Without scripts, so by the buttons that the page offers for each step."""
    random = Random(1)
    player.tick("På skärmen").press("Starta match")
    while not player.result and (taps > 0 or not player.page.select("[data-square]")):
        if player.page.select("main [name=types]"):
            player.tick("Fysiskt").press("Svara")
            continue
        buttons = player.page.select("main button[name=action]")
        steps = [b for b in buttons if not b["value"].startswith(("end", "undo", "correct"))]
        player.press(words(random.choice(steps)))
        taps -= 1
    return player


def _keep_a_class(teacher):
    teacher.open("/klass").fill("Klassens namn", "5A").press("Skapa klass")
    class_page = teacher.response.url
    write_own(teacher, OWN_SCENARIO, title="Skorna")
    type_into(teacher.open(PLAN).press("Gör en egen kopia"), title=OWN_PLAN).press("Spara")
    return teacher.open(class_page).tick("rykten", "Skorna").press("Spara")


def _hold_a_lesson(facilitator, arrive, button):
    lesson = Class(facilitator, arrive, button)
    tables = [lesson.join(), lesson.join()]
    for table in tables:
        table.press("Dra scenario").tick("Distraktion").press("Lyckades")
        table.tick("Fysiskt").press("Svara", "Nästa lags tur")
    return tables


def _play_ishavsspelet(player, taps):
    player.open("/ishavsspelet").tick("Liten kortlek").press("Starta spelet")
    while taps and not player.result:
        player.press(next(b for b in player.buttons if b not in ("Ångra", "Avsluta spelet")))
        taps -= 1
    return player


def _use(address):
    """Returns the standing at each game's address."""

    def arrive():
        return Visitor(address).open("/")

    _keep_the_library(log_in(arrive()))
    games = [*_play_matches(arrive), _play_on_the_board(arrive(), 40)]
    games += _hold_a_lesson(arrive().open("/lektion"), arrive, "Starta en lektion")
    games += _hold_a_lesson(_keep_a_class(arrive()), arrive, "Starta lektionen")
    games += [_play_ishavsspelet(arrive(), taps) for taps in (12, 1000)]
    _write_to_support(arrive())
    paths = [game.response.url.path for game in games]
    return {path: standing(Visitor(address).open(path)) for path in paths}


def record(name, into=RELEASED):
    with TemporaryDirectory() as folder:
        settings, backup = Settings(data_dir=folder, database_url=""), Path(folder, "backup")
        run_command(settings, "admin", "create", EMAIL, stdin=PASSWORD).check_returncode()
        with serving(create_app(settings, FakeClock(), Random(1))) as address:
            games = _use(address)
        run_command(settings, "backup", backup).check_returncode()
        (into / f"{name}.sqlite3.xz").write_bytes(lzma.compress(backup.read_bytes()))
    (into / f"{name}.json").write_text(json.dumps(games, indent=2) + "\n")


if __name__ == "__main__":
    record(version("beastander"))
