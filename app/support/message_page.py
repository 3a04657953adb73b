"""/support: the form for adults."""

from typing import Annotated

from fastapi import APIRouter, Form, Response
from pydantic import BaseModel

from app.db.tables.support import Message
from app.site import PageVisit, Visit
from app.support.messages import TooManyMessagesError, receive
from app.web.email import Email, email_fault
from app.web.forms import Line, Paragraphs
from app.web.language import _

router = APIRouter()

MAX_NAME = 100
MAX_TEXT = 4000


class MessageForm(BaseModel):
    name: Line = ""
    email: Email = ""
    text: Paragraphs = ""
    consent: bool = False
    website: str = ""  # hidden, so only a robot fills it in

    def faults(self) -> dict[str, str]:
        """By the id of the field."""
        faults = {}
        if not self.text:
            faults["text"] = _("Skriv ett meddelande.")
        elif len(self.text) > MAX_TEXT:
            message = _("Meddelandet har %(count)s tecken. Korta det till högst %(limit)s.")
            faults["text"] = message % {"count": len(self.text), "limit": MAX_TEXT}
        if len(self.name) > MAX_NAME:
            faults["name"] = _("Namnet får ha högst %(limit)s tecken.") % {"limit": MAX_NAME}
        if self.email and (fault := email_fault(self.email)):
            faults["email"] = fault
        if not self.consent:
            faults["consent-true"] = _("Kryssa i samtycket, annars får vi inte spara meddelandet.")
        return faults


@router.get("/support")
def support(visit: Visit) -> Response:
    return _show(visit, MessageForm(), 200, {})


@router.post("/support")
def send_message(visit: Visit, form: Annotated[MessageForm, Form()]) -> Response:
    if errors := form.faults():
        return _show(visit, form, 400, errors)
    if form.website:  # said aloud, in case it was a browser's autofill
        return _show(visit, form, 400, {"send": _("Meddelandet kom inte fram. Skicka det igen.")})
    message = Message(
        name=form.name,
        email=form.email,
        text=form.text,
        consented_to=_consent(visit),
        received_at=visit.now,
    )
    try:
        with visit.database.write() as session:
            receive(session, message, visit.client_address)
    except TooManyMessagesError as error:
        return _show(visit, form, 429, {"send": str(error)})
    return visit.redirect("message_sent")


@router.get("/support/tack")
def message_sent(visit: Visit) -> Response:
    return visit.render("support/sent.html")


def _consent(visit: PageVisit) -> str:
    operator = visit.settings.operator or _("den som driver den här webbplatsen")
    sentence = _(
        "Jag är vuxen och samtycker till att %(operator)s sparar det jag har skrivit här "
        "för att ta hand om ärendet."
    )
    return sentence % {"operator": operator}


def _show(visit: PageVisit, form: MessageForm, status: int, errors: dict[str, str]) -> Response:
    return visit.render(
        "support/message.html", status, form=form, errors=errors, consent=_consent(visit)
    )
