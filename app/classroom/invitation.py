"""Addresses and QR codes that a tablet can really reach."""

from dataclasses import dataclass
from urllib.parse import urlsplit

import segno
from markupsafe import Markup

from app.site import PageVisit
from app.web.network import is_this_machine_only


@dataclass(frozen=True)
class Invitation:
    site: str  # short, to be typed
    link: str

    @property
    def qr(self) -> Markup:
        code = segno.make_qr(self.link, error="m")
        return Markup(code.svg_inline(omitsize=True, border=4, light="#fff", svgclass="qr"))


def invitation(visit: PageVisit, path: str) -> Invitation | None:
    """None when this server can only be reached from its own machine."""
    origin = reachable_origin(visit)
    if origin is None:
        return None
    return Invitation(origin.partition("://")[2] + visit.settings.base_path, origin + path)


def reachable_origin(visit: PageVisit) -> str | None:
    asked = urlsplit(visit.settings.base_url or str(visit.request.base_url))
    if not is_this_machine_only(asked.hostname or "localhost"):
        return f"{asked.scheme}://{asked.netloc}"
    if address := visit.settings.network_address:
        return f"{asked.scheme}://{address}" + (f":{asked.port}" if asked.port else "")
    return None
