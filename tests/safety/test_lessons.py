"""Who gets hold of a lesson or a table, when requests are repeated or replies are lost."""

import httpx
import pytest

from app import rules
from app.classroom.lessons.table_status import read_table_status
from app.matches.log import MATCHES
from app.matches.match_page import MatchTapHandler
from app.movelog import NoSuchGameError
from app.play.tap import check_lesson
from tests.helpers.lesson import Class


@pytest.fixture
def lesson(visitor, new_visitor):
    return Class(visitor.open("/lektion"), new_visitor)


def move_first_table(lesson):
    page = lesson.look().follow("Hantera bord 1").press("Flytta matchen").page
    return lesson.type_code(page.select_one("[data-move-code]")["data-move-code"])


def test_a_tablet_that_was_cut_off_cannot_get_back_in_by_sending_its_form_again(lesson):
    old = lesson.type_code()
    start = old.request_for("Starta match")
    old.http.send(start)
    new = move_first_table(lesson)
    assert old.http.send(start).url != new.response.url


def test_a_tap_under_way_while_its_match_is_moved_gets_round_no_pause(lesson, database):
    game = MATCHES.load(database, lesson.join().response.url.path.rpartition("/")[2])
    draw = rules.decide(game.state, rules.Choice(rules.Action.DRAW))
    lesson.order("Pausa alla bord")
    move_first_table(lesson)
    with database.write_concurrently() as connection, pytest.raises(NoSuchGameError):
        check_lesson(read_table_status(connection, game.token), MatchTapHandler(), game.state, draw)


def test_a_facilitator_keeps_control_when_the_reply_with_the_new_key_is_lost(lesson, new_visitor):
    other_device = new_visitor(lesson.look().page.select_one(".private-link")["href"])
    replace = lesson.look().request_for("Byt till en ny länk")
    with httpx.Client(verify=False) as lost:
        assert lost.send(replace).status_code == 303
    assert lesson.look().status == 403
    assert other_device.press("Byt till en ny länk").status == 403
    lesson.facilitator.http.send(replace)
    assert lesson.look().status == 200


def test_a_host_too_long_for_a_qr_code_is_no_server_error(lesson):
    response = lesson.facilitator.http.get(lesson.projector, headers={"Host": "a" * 3000})
    assert response.status_code == 200
