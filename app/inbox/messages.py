"""/support: messages from adults, within limits that keep a flood from filling the inbox."""

from datetime import timedelta
from typing import Annotated

from fastapi import APIRouter, Form, Response
from pydantic import BaseModel
from sqlmodel import Session, func, select

from app.db.tables.inbox import Message
from app.i18n import _
from app.web.forms import Email, Line, Paragraphs, email_fault
from app.web.throttle import Throttle
from app.web.visit import PageVisit, Visit

PER_ADDRESS = Throttle("messages per address", 15, timedelta(minutes=10))
# Without a daily limit, one address could fill the inbox and shut everyone else out.
PER_ADDRESS_DAILY = Throttle("messages per address and day", 50, timedelta(days=1))
FROM_EVERYONE = Throttle("messages", 200, timedelta(hours=1))
INBOX_HOLDS = 2000


class TooManyMessagesError(Exception):
    """Its text tells the sender what to do."""


def receive(session: Session, message: Message, address: str) -> None:
    same = select(Message.id).where(
        Message.text == message.text, Message.email == message.email, Message.name == message.name
    )
    if session.exec(same.filter_by(done=False)).first():  # written again, in a new form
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


router = APIRouter()

MAX_NAME = 100
MAX_TEXT = 4000


class MessageForm(BaseModel):
    name: Line = ""
    email: Email = ""
    text: Paragraphs = ""
    consent: bool = False
    website: str = ""  # hidden, so only a robot fills it in

    def errors(self) -> dict[str, str]:
        """By the id of the field."""
        errors = {}
        if not self.text:
            errors["text"] = _("Skriv ett meddelande.")
        elif len(self.text) > MAX_TEXT:
            message = _("Meddelandet har %(count)s tecken. Korta det till högst %(limit)s.")
            errors["text"] = message % {"count": len(self.text), "limit": MAX_TEXT}
        if len(self.name) > MAX_NAME:
            errors["name"] = _("Namnet får ha högst %(limit)s tecken.") % {"limit": MAX_NAME}
        if self.email and (fault := email_fault(self.email)):
            errors["email"] = fault
        if not self.consent:
            errors["consent-true"] = _("Kryssa i samtycket, annars får vi inte spara meddelandet.")
        return errors


@router.get("/support")
def support(visit: Visit) -> Response:
    return _show(visit, MessageForm(), 200, {})


@router.post("/support")
def send_message(visit: Visit, form: Annotated[MessageForm, Form()]) -> Response:
    if errors := form.errors():
        return _show(visit, form, 400, errors)
    if form.website:  # refused with a message, since autofill may have filled it in
        return _show(visit, form, 400, {"send": _("Meddelandet kom inte fram. Skicka det igen.")})
    message = Message(
        name=form.name,
        email=form.email,
        text=form.text,
        consented_to=_consent(visit),
        received_at=visit.now,
    )
    try:
        with visit.database.write_keyed("messages") as session:
            receive(session, message, visit.client_address)
    except TooManyMessagesError as error:
        return _show(visit, form, 429, {"send": str(error)})
    return visit.redirect("message_sent")


@router.get("/support/tack")
def message_sent(visit: Visit) -> Response:
    return visit.render("inbox/sent.html")


def _consent(visit: PageVisit) -> str:
    operator = visit.request.app.state.branding.current.operator or _(
        "den som driver den här webbplatsen"
    )
    sentence = _(
        "Jag är vuxen och samtycker till att %(operator)s sparar det jag har skrivit här "
        "för att ta hand om ärendet."
    )
    return sentence % {"operator": operator}


def _show(visit: PageVisit, form: MessageForm, status: int, errors: dict[str, str]) -> Response:
    return visit.render(
        "inbox/message.html", status, form=form, errors=errors, consent=_consent(visit)
    )
