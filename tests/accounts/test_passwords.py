import pytest

from app.accounts.passwords import password_error
from tests.helpers.admin import EMAIL, PASSWORD, is_logged_in, log_in

NEW_PASSWORD = "tre blå älgar simmar"


def change(admin, current=PASSWORD, new=NEW_PASSWORD):
    admin.open("/admin/administratorer").follow("Byt lösenord")
    return (
        admin.fill("Nuvarande lösenord", current).fill("Nytt lösenord", new).press("Byt lösenord")
    )


def test_changing_the_password_ends_every_other_login(admin, new_admin):
    other = new_admin()
    assert "Lösenordet är bytt" in change(admin).text
    assert not is_logged_in(other)
    assert log_in(other).status == 401
    assert is_logged_in(log_in(other, password=NEW_PASSWORD))


def test_changing_the_password_needs_the_current_one_which_cannot_be_guessed_freely(admin):
    assert [change(admin, "fel").status for _ in range(6)] == [400] * 5 + [429]


def test_a_weak_new_password_changes_nothing(admin, visitor):
    assert "minst 8 tecken" in change(admin, new="kort").text
    assert is_logged_in(log_in(visitor.open("/admin")))


@pytest.mark.parametrize(
    "password",
    [
        "password",
        "1qaz2wsx",
        "Football2026!",
        "Sommar2026!",
        "lösenord123",
        "Beastander1",
        "hahahahahaha",
        "123456789012",
        "ölkjhgfdsaå",
        EMAIL,
        "Example2026",
    ],
)
def test_a_first_guess_is_refused(password):
    assert "för lätt att gissa" in password_error(password, EMAIL)


@pytest.mark.parametrize(
    "password", [PASSWORD, "vfkqzmwt", "804716293518", "🦊 räv på taket 🦊", PASSWORD * 11]
)
def test_no_kind_of_character_is_demanded_or_forbidden(password):
    assert password_error(password, EMAIL) is None


def test_a_password_has_8_to_256_characters():
    assert "minst 8" in password_error("vfkqzmw", EMAIL)
    assert "högst 256" in password_error((PASSWORD * 12)[:257], EMAIL)
