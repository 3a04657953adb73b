"""Whom a child can turn to."""

from sqlmodel import Session

from app.db.tables.library import HelpContact
from app.library.lists import in_use

YOUNGEST, OLDEST = 0, 120


def contacts_after_match(
    session: Session, min_age: int | None = None, max_age: int | None = None
) -> list[HelpContact]:
    """The help contacts for an end screen, a closing slide or a sheet.

    Each suits some age in the range. Without a range, they suit the youngest players.
    """
    youngest = min_age or YOUNGEST
    oldest = max_age or (OLDEST if min_age else YOUNGEST)
    contacts = in_use(session, HelpContact)
    fitting = [
        contact
        for contact in contacts
        if contact.after_match
        and (contact.min_age or YOUNGEST) <= oldest
        and youngest <= (contact.max_age or OLDEST)
    ]
    return fitting or contacts  # a child must always have someone
