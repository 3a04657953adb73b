"""Lessons, classes and links that releases 1.0.0 and 1.1.0 stored, made with their own code.

In each, "Provet" has scenarios 1-6 about "hot" and 7-8 about "rykten".
"""

import json
import lzma
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from app.server import create_app
from tests.classroom.teacher import Teacher, dealt, on_slides, ticked
from tests.helpers.command import command
from tests.helpers.library import scenario
from tests.helpers.server import FakeClock, serving
from tests.helpers.visitor import Visitor

RELEASED = Path(__file__).with_name("released")


@pytest.fixture
def site(release, new_site, backend, tmp_path):
    settings, backup, clock = new_site(backend), tmp_path / "released.sqlite3", FakeClock()
    backup.write_bytes(lzma.decompress((RELEASED / f"{release}.sqlite3.xz").read_bytes()))
    command(settings, "restore", backup)
    clock.advance(days=7)
    with serving(create_app(settings, clock, Random(1))) as address:
        notes = json.loads((RELEASED / f"{release}.json").read_text("utf-8"))

        def arrive(page):
            return Visitor(address).open(page)

        def join(link):
            code = arrive(link).page.select_one("[data-lesson-code]")["data-lesson-code"]
            return arrive("/").fill("Lektionskod", code).press("Gå med", "Starta match")

        yield SimpleNamespace(notes=notes, open=arrive, join=join, clock=clock)


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_linked_lessons_open_go_on_and_can_join_a_class(site, release):
    held, linked = site.notes["held"], site.notes["linked"]
    allowed = {scenario(number).text for number in range(1, 7)}
    unmet = allowed - {*held["met"], held["skipped"]}
    assert site.open(held["link"]).scores == [2, 3]

    table = site.open(held["match"]).press("Lyckades").tick("Fysiskt")
    assert set(dealt(table.press("Svara", "Nästa lags tur"), 3)) == unmet
    order = dealt(site.join(linked["link"]), 6)
    # 1.0.0 told a linked lesson of no skips.
    assert set(order[4:] if release == "1.0.0" else order[3:5]) == set(held["met"])
    assert release == "1.0.0" or order[5] == held["skipped"]

    device = site.open("/")
    device.http.cookies.update(site.notes["cookies"])
    site.clock.advance(days=100)
    assert "egen enhet" not in device.open(linked["overview"]).text
    assert ticked(device.follow("Nästa lektion med samma klass")) == {"rykten"}

    teacher = Teacher(site.open)
    teacher.page().fill("Lektionens privata länk", held["link"]).press("Lägg till med länken")
    assert "1 bord, 6 scenarier" in teacher.summary().text
    assert set(on_slides(teacher.device.open(teacher.on_the_projector()))) == allowed - {
        held["skipped"]
    }


@pytest.mark.parametrize("release", ["1.1.0"])
@pytest.mark.database("sqlite", "postgresql")
def test_a_class_keeps_its_memory_and_its_prepared_lessons(site, release):
    notes, remembered = site.notes, site.notes["class"]
    summary = site.open(remembered["link"]).follow("Terminens sammanfattning").text
    for figure in (
        "haft 2 lektioner",
        "1 bord, 1 scenario",
        "helklass, 1 scenario",
        "1 ingripande",
    ):
        assert figure in summary
    order = dealt(site.join(notes["prepared"]["link"]), 8)
    assert (set(order[5:7]), order[7]) == (set(remembered["met"]), remembered["skipped"])
    chosen = notes["list"]["scenarios"]
    assert dealt(site.join(notes["list"]["link"]), 4) == [*chosen, chosen[0]]
    assert "Åskådaren" in site.open(notes["plan"]["substitute"]).text
    assert "skåp nummer" not in dealt(site.join(notes["plan"]["substitute"]), 1)[0]

    assert "inga fler scenarier" in site.join(notes["emptied"]["link"]).text
    site.open(notes["emptied"]["school_class"]).untick("rykten").press("Spara")
    restored = dealt(site.join(notes["emptied"]["link"]), 3)
    assert set(restored) == {scenario(7).text, scenario(8).text}
