"""Addresses and QR codes that a tablet can really reach."""

from dataclasses import dataclass

import segno
from markupsafe import Markup

from app.web.visit import PageVisit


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
    origin = visit.reachable_origin
    if origin is None:
        return None
    return Invitation(origin.partition("://")[2] + visit.settings.base_path, origin + path)
