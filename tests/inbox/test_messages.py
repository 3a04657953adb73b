import pytest
from sqlmodel import select

from app.db.tables.inbox import Message
from app.inbox import messages
from app.inbox.messages import MAX_TEXT

TEXT = "Hej!\nGår det att skriva ut <b>korten</b>?"


def write(visitor, text=TEXT, email="pedagog@example.org"):
    visitor.open("/").follow("Support").fill("Meddelande", text).fill("E-postadress", email)
    visitor.page.find(id="consent-true")["checked"] = ""
    return visitor


def send(visitor, text, **more):
    return visitor.show(visitor.http.post("/support", data={"text": text, "consent": 1, **more}))


def stored(database):
    with database.read() as session:
        return session.exec(select(Message)).all()


def test_the_form_says_that_it_is_no_helpline_and_points_to_help(visitor):
    assert "ingen hjälplinje" in visitor.follow("Support").text
    assert visitor.page.select_one("main a")["href"] == "/hjalp"


def test_a_message_reaches_the_inbox_as_text(visitor, admin):
    assert write(visitor).press("Skicka").heading == "Tack för ditt meddelande!"
    assert admin.open("/admin").follow("Inkorg (1)").page.select_one(".message-text").text == TEXT
    assert admin.page.select_one("a[href^=mailto]")["href"] == "mailto:pedagog@example.org"


def test_an_address_cannot_add_to_the_reply(visitor, admin):
    write(visitor, email="a@example.org?body=hej").press("Skicka")
    assert "?" not in admin.open("/admin/inkorg").page.select_one("a[href^=mailto]")["href"]


class TestWithAnOperator:
    @pytest.fixture
    def settings(self, settings):
        return settings.model_copy(update={"operator": "Exempelskolan"})

    def test_the_consent_names_the_operator_and_is_kept_with_the_message(self, visitor, database):
        sentence = write(visitor).page.select_one("[for=consent-true]").text
        visitor.press("Skicka")
        assert "samtycker till att Exempelskolan sparar" in sentence
        assert stored(database)[0].consented_to == sentence


def test_without_consent_nothing_is_stored_and_nothing_is_lost(visitor, database):
    visitor.follow("Support").fill("Meddelande", TEXT).press("Skicka")
    assert "Kryssa i samtycket" in visitor.text
    assert "den som driver den här webbplatsen" in visitor.text
    assert visitor.field("Meddelande").text == TEXT
    assert stored(database) == []


@pytest.mark.parametrize(
    ("text", "more", "cause"),
    [
        (" \x00 ", {}, "Skriv ett meddelande"),
        ("a" * (MAX_TEXT + 1), {}, "högst 4000"),
        (TEXT, {"name": "a" * 101}, "högst 100"),
        (TEXT, {"email": "pedagog"}, "Skriv en e-postadress"),
        (TEXT, {"website": "robot"}, "Skicka det igen"),
    ],
    ids=["empty", "long", "long name", "no address", "robot"],
)
def test_a_fault_is_named(visitor, database, text, more, cause):
    assert cause in send(visitor, text, **more).text
    assert stored(database) == []


def test_a_double_click_sends_one_message(visitor, database):
    request = write(visitor).request_for("Skicka")
    assert [visitor.http.send(request).status_code for _ in range(2)] == [200, 200]
    assert len(stored(database)) == 1


def test_a_flood_from_one_address_waits_ten_minutes_and_keeps_its_text(visitor, clock):
    assert [send(visitor, f"Hej {n}").status for n in range(16)] == [200] * 15 + [429]
    assert visitor.field("Meddelande").text == "Hej 15"
    clock.advance(minutes=10)
    assert visitor.press("Skicka").status == 200


def test_a_flood_from_many_addresses_is_stopped(visitor, database, clock):
    with database.write() as session:
        messages.FROM_EVERYONE.count(session, "", clock(), messages.FROM_EVERYONE.limit - 1)
    assert [send(visitor, f"Hej {n}").status for n in range(2)] == [200, 429]


def test_the_inbox_does_not_grow_without_end(visitor, monkeypatch):
    monkeypatch.setattr(messages, "INBOX_HOLDS", 1)
    assert [send(visitor, f"Hej {n}").status for n in range(2)] == [200, 429]


def test_one_address_cannot_fill_the_inbox_by_being_patient(visitor, database, clock):
    for number in range(messages.PER_ADDRESS_DAILY.limit + 1):
        clock.advance(minutes=5)
        send(visitor, f"Meddelande {number}")
    assert len(stored(database)) == messages.PER_ADDRESS_DAILY.limit
