"""`beastander admin`."""

import sys

import click

from app.accounts.admins import LINK_HOURS, find_admin, first_admin_link, set_password
from app.accounts.passwords import hash_password, password_error
from app.cli.context import prepared_database
from app.clock import system_clock
from app.db import Database
from app.i18n import _
from app.settings import Settings
from app.web.forms import email_fault, tidy_email


@click.group()
def admin() -> None:
    """Create admins and set their passwords."""


@admin.command()
@click.argument("email", type=tidy_email)
@click.pass_obj
def create(settings: Settings, email: str) -> None:
    """Create an admin. Asks for the password, or reads it from standard input."""
    if error := email_fault(email):
        raise click.ClickException(error)
    with prepared_database(settings) as database:
        if _is_admin(database, email):
            message = _("%(email)s är redan administratör. Byt lösenord med admin password.")
            raise click.ClickException(message % {"email": email})
        _choose_password(database, email)
    click.echo(_("%(email)s är nu administratör.") % {"email": email})


@admin.command()
@click.argument("email", type=tidy_email)
@click.pass_obj
def password(settings: Settings, email: str) -> None:
    """Set an admin's password, and end their logins."""
    with prepared_database(settings) as database:
        if not _is_admin(database, email):
            message = _("%(email)s är inte administratör. Skapa kontot med admin create.")
            raise click.ClickException(message % {"email": email})
        _choose_password(database, email)
    click.echo(_("%(email)s har fått ett nytt lösenord.") % {"email": email})


def print_first_admin_link(database: Database, address: str) -> None:
    if path := first_admin_link(database, system_clock()):
        message = _("Skapa den första administratören inom %(hours)s timmar: %(link)s")
        click.echo(message % {"hours": LINK_HOURS, "link": address + path})


def _is_admin(database: Database, email: str) -> bool:
    with database.read() as session:
        return find_admin(session, email) is not None


def _choose_password(database: Database, email: str) -> None:
    chosen = _read_password()
    if error := password_error(chosen, email):
        raise click.ClickException(error)
    password_hash = hash_password(chosen)
    with database.write() as session:
        set_password(session, email, password_hash)


def _read_password() -> str:
    if sys.stdin.isatty():
        again = _("Samma lösenord igen")
        return str(click.prompt(_("Lösenord"), hide_input=True, confirmation_prompt=again))
    try:
        return sys.stdin.buffer.readline().decode("utf-8-sig").rstrip("\r\n")
    except UnicodeDecodeError:
        raise click.ClickException(_("Lösenordet måste skickas som UTF-8.")) from None
