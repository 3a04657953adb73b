"""Links for another device to open, and their QR codes."""

from dataclasses import dataclass
from urllib.parse import urlsplit

import segno
from markupsafe import Markup

from app.db.tables.classroom import Lesson
from app.web.network import NetworkAddress, is_this_machine_only, tablet_addresses
from app.web.visit import PageVisit


@dataclass(frozen=True)
class Invitation:
    site: str  # short, to be typed
    link: str

    @property
    def qr(self) -> Markup:
        code = segno.make_qr(self.link, error="m")
        return Markup(code.svg_inline(omitsize=True, border=4, light="#fff", svgclass="qr"))


def invitation(visit: PageVisit, path: str, lesson: Lesson | None = None) -> Invitation | None:
    """None when this server can only be reached from its own machine."""
    origin = visit.reachable_origin
    if origin is None:
        return None
    if lesson and lesson.network_address and (addresses := networks_to_pick(visit, lesson)):
        origin = origin.replace(urlsplit(origin).hostname or "", addresses[0].host, 1)
    return Invitation(origin.partition("://")[2] + visit.settings.base_path, origin + path)


def networks_to_pick(visit: PageVisit, lesson: Lesson) -> list[NetworkAddress]:
    """The laptop's addresses, with the one in use first. Only for the laptop's own browser."""
    if visit.settings.base_url or not is_this_machine_only(visit.request.url.hostname or ""):
        return []
    addresses = tablet_addresses(visit.settings)
    return sorted(addresses, key=lambda address: address.host != lesson.network_address)
