"""`beastander serve`."""

import errno
import logging.config
import os
import socket
import sqlite3

import click
from sqlalchemy import make_url

from app.cli.admin import print_first_admin_link
from app.cli.context import prepared_database
from app.cli.moved import note_database
from app.db.engines import SQLITE
from app.i18n import _
from app.ishav.deck import read_deck
from app.matches.board.deck import read_board_deck
from app.play.deck_file import DeckError
from app.server.logs import LOGGING
from app.server.running import listen, run
from app.settings import Settings, unknown_settings
from app.web.network import EVERY_NETWORK, is_this_machine_only, tablet_addresses

SAFE_SQLITE = (3, 51, 3)  # before it, one process's checkpoint can lose another's commit

log = logging.getLogger(__name__)


@click.command()
@click.option("--host", default=EVERY_NETWORK, show_default=True, help="Address to listen on.")
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option("--workers", type=click.IntRange(1), default=1, show_default=True)
@click.pass_obj
def serve(settings: Settings, host: str, port: int, workers: int) -> None:
    """Serve the site, and print its address."""
    logging.config.dictConfig(LOGGING)
    _refuse_unsafe_workers(settings, workers)
    settings = _with_network_address(settings, host)
    try:
        read_deck(settings.ishav_deck)
        read_board_deck(settings.board_deck)
    except DeckError as error:
        raise click.ClickException(str(error)) from None
    # Bind the port first, so that the database is not migrated while an older server still runs.
    with _take_port(host, port) as listener:
        note_database(settings)
        with prepared_database(settings) as database:
            _print_addresses(settings, host, port)
            _print_database(settings)
            print_first_admin_link(database, _address(settings, host, port))
        for name in unknown_settings():
            log.warning("ignored unknown_setting=%s", name)
        if not run(listener, workers):
            raise click.ClickException(_("Servern kunde inte starta. Orsaken står i loggen ovan."))


def _with_network_address(settings: Settings, host: str) -> Settings:
    """The address that we listen on goes in the environment too, where the workers read it."""
    if settings.network_address or settings.in_container:
        return settings
    if host != EVERY_NETWORK and is_this_machine_only(host):
        return settings
    address = os.environ["BEASTANDER_NETWORK_ADDRESS"] = f"[{host}]" if ":" in host else host
    return settings.model_copy(update={"network_address": address})


def _take_port(host: str, port: int) -> socket.socket:
    try:
        return listen(host, port)
    except (OSError, TypeError) as error:  # TypeError: a name that no host can have
        match getattr(error, "errno", None):
            case errno.EADDRINUSE:
                message = _("Port %(port)s är upptagen: stäng det som använder den eller byt port.")
            case errno.EACCES:
                message = _("Du har inte rätt att använda port %(port)s: välj en över 1023.")
            case _:
                message = _("Den här datorn har inte adressen %(host)s: välj en annan med --host.")
        raise click.ClickException(message % {"host": host, "port": port}) from None


def _address(settings: Settings, host: str, port: int) -> str:
    here = "localhost" if host == EVERY_NETWORK else f"[{host}]" if ":" in host else host
    return settings.base_url or f"http://{here}:{port}"


def _print_addresses(settings: Settings, host: str, port: int) -> None:
    address = _address(settings, host, port)
    click.echo(_("Öppna Beastander: %(address)s") % {"address": address})
    if settings.base_url:
        return
    if addresses := tablet_addresses(settings):
        message = _("På en surfplatta i samma nätverk: %(address)s")
        click.echo(message % {"address": f"http://{addresses[0].host}:{port}"})
        for other, adapter in addresses[1:]:
            message = _("I ett annat nätverk (%(adapter)s): %(address)s")
            click.echo(message % {"adapter": adapter, "address": f"http://{other}:{port}"})
    elif settings.in_container:
        click.echo(_("Ange BEASTANDER_BASE_URL, så får surfplattorna rätt adress i QR-koderna."))
    elif host == EVERY_NETWORK:
        click.echo(_("Anslut datorn till samma nätverk som surfplattan och starta om."))
    else:
        click.echo(_("Starta med --host 0.0.0.0 för att nå sidan från en surfplatta."))


def _print_database(settings: Settings) -> None:
    url = make_url(settings.database)
    # A password may stand in the query too, so only the harmless parts are picked.
    place = url.database if url.drivername == "sqlite" else f"PostgreSQL ({url.database or ''})"
    click.echo(_("Allt sparas i %(place)s") % {"place": place})


def _refuse_unsafe_workers(settings: Settings, workers: int) -> None:
    on_sqlite = settings.database.startswith(SQLITE)
    if workers > 1 and on_sqlite and sqlite3.sqlite_version_info < SAFE_SQLITE:
        message = _(
            "Med flera processer (--workers) kan SQLite %(version)s tappa ett drag."
            " Kör en enda, eller använd SQLite 3.51.3 eller PostgreSQL."
        )
        raise click.ClickException(message % {"version": sqlite3.sqlite_version})
