"""`beastander serve`."""

import click
import uvicorn

from app.cli.context import prepared_database
from app.settings import Settings
from app.web.language import _
from app.web.network import is_this_machine_only, network_address

EVERY_NETWORK = "0.0.0.0"


@click.command()
@click.option("--host", default=EVERY_NETWORK, show_default=True, help="Address to listen on.")
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option("--workers", type=click.IntRange(1), default=1, show_default=True)
@click.pass_obj
def serve(settings: Settings, host: str, port: int, workers: int) -> None:
    """Serve the site, and print its address."""
    with prepared_database(settings):
        _print_addresses(settings, host, port)
    uvicorn.run(
        "app.server:create_app",
        factory=True,
        host=host,
        port=port,
        workers=workers,
        access_log=False,  # the addresses of matches are secret
        log_level="warning",
        server_header=False,
    )


def _print_addresses(settings: Settings, host: str, port: int) -> None:
    here = "localhost" if host == EVERY_NETWORK else host
    address = settings.base_url or f"http://{here}:{port}"
    click.echo(_("Öppna Beastander: %(address)s") % {"address": address})
    if settings.base_url:
        return
    if host == EVERY_NETWORK and (outward := network_address()):
        message = _("På en surfplatta i samma nätverk: %(address)s")
        click.echo(message % {"address": f"http://{outward}:{port}"})
    elif host == EVERY_NETWORK:
        click.echo(_("Anslut datorn till samma nätverk som surfplattan och starta om."))
    elif is_this_machine_only(host):
        click.echo(_("Starta med --host 0.0.0.0 för att nå sidan från en surfplatta."))
