from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from app.accounts import logins
from tests.helpers.admin import EMAIL, PASSWORD, add_admin, is_logged_in, log_in
from tests.helpers.server import wait_until


@pytest.fixture
def device(new_visitor, database):
    """Each call is another device at the same address, on the login page."""
    add_admin(database)
    return lambda: new_visitor("/admin")


def guess_as_many_browsers(visitor, times):
    def guess(number):
        return visitor.http.post(
            "/admin",
            data={"email": EMAIL, "password": "gissning"},
            headers={"Cookie": f"login_device={number}"},
        ).status_code

    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(guess, range(times)))


def test_after_five_guesses_even_the_right_password_must_wait(device, clock):
    pupil = device()
    assert [log_in(pupil, password="fel").status for _ in range(5)] == [401] * 5
    assert "Vänta 120 sekunder" in log_in(pupil).text
    clock.advance(minutes=2)
    assert is_logged_in(log_in(pupil))


def test_a_pupil_who_keeps_guessing_does_not_delay_the_teacher(device):
    pupil = device()
    for _ in range(15):
        log_in(pupil, password="fel")
    assert is_logged_in(log_in(device()))


def test_a_script_that_poses_as_many_browsers_gets_ten_guesses(device):
    assert sorted(guess_as_many_browsers(device(), 16)) == [401] * 10 + [429] * 6


def test_a_script_does_not_delay_a_known_device_and_a_new_one_for_a_minute(device, clock):
    known = log_in(device()).press("Logga ut").open("/admin")
    guess_as_many_browsers(device(), 12)
    assert is_logged_in(log_in(known))
    new = device()
    assert log_in(new).status == 429
    clock.advance(minutes=1)
    assert is_logged_in(log_in(new))


def test_a_device_is_known_only_for_the_admin_who_used_it(device, database):
    add_admin(database, "kollega@example.org")
    colleague = log_in(device(), "kollega@example.org").press("Logga ut").open("/admin")
    guess_as_many_browsers(device(), 10)
    assert log_in(colleague).status == 429


def test_logging_in_uses_up_no_tries(device):
    assert all(is_logged_in(log_in(device())) for _ in range(11))


@pytest.mark.database("sqlite", "postgresql")
def test_a_flood_of_logins_is_turned_away_while_play_and_known_devices_go_on(device, monkeypatch):
    known, flooder = log_in(device()).press("Logga ut").open("/admin"), device()
    hashing, finish = [], Event()

    def slow_check(password, _stored):
        hashing.append(password)
        return password == PASSWORD or not finish.wait(30)

    def guess(number):
        return flooder.http.post("/admin", data={"email": f"{number}@example.org"}).status_code

    monkeypatch.setattr(logins, "password_matches", slow_check)
    with ThreadPoolExecutor(logins.QUEUE_LENGTH) as pool:
        try:
            waiting = pool.map(guess, range(logins.QUEUE_LENGTH))
            wait_until(lambda: len(hashing) == logins.QUEUE_LENGTH)
            assert guess("one more") == 429
            assert device().open("/").press("Starta match").scores == [0, 0]
            assert is_logged_in(log_in(known))
        finally:
            finish.set()
    assert set(waiting) == {401}
    assert guess("later") == 401
