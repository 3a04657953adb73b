"""Receiving a message, within limits that keep a flood from filling the inbox."""

from datetime import timedelta

from sqlmodel import Session, func, select

from app.db.tables.support import Message
from app.throttle import Throttle
from app.web.language import _

PER_ADDRESS = Throttle("messages per address", 15, timedelta(minutes=10))
# Or one address would fill the inbox in a day, and shut it to all others.
PER_ADDRESS_DAILY = Throttle("messages per address and day", 50, timedelta(days=1))
FROM_EVERYONE = Throttle("messages", 200, timedelta(hours=1))
INBOX_HOLDS = 2000


class TooManyMessagesError(Exception):
    """Its text tells the sender what to do."""


def receive(session: Session, message: Message, address: str) -> None:
    same = select(Message.id).where(
        Message.text == message.text, Message.email == message.email, Message.name == message.name
    )
    if session.exec(same.filter_by(done=False)).first():  # a double click, or a retry
        return
    now = message.received_at
    if PER_ADDRESS_DAILY.wait(session, address, now):
        raise TooManyMessagesError(
            _("Det har kommit många meddelanden från ert nätverk. Försök igen i morgon.")
        )
    if PER_ADDRESS.wait(session, address, now):
        raise TooManyMessagesError(
            _("Det har kommit många meddelanden från ert nätverk. Försök igen om tio minuter.")
        )
    stored = session.exec(select(func.count()).select_from(Message)).one()
    if stored >= INBOX_HOLDS or FROM_EVERYONE.wait(session, "", now):
        raise TooManyMessagesError(_("Inkorgen är full just nu. Försök igen senare."))
    PER_ADDRESS.count(session, address, now)
    PER_ADDRESS_DAILY.count(session, address, now)
    FROM_EVERYONE.count(session, "", now)
    session.add(message)
