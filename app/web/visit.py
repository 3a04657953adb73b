"""What a route is handed: the site's database, clock and randomness, and ways to answer."""

from dataclasses import dataclass
from datetime import timedelta
from random import Random
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from app.clock import Clock
from app.db import Database
from app.settings import Settings
from app.web.links import Links
from app.web.network import is_this_machine_only, subscriber, tablet_addresses
from app.web.quota import StorageQuota
from app.web.templates import is_htmx, render

_LONGEST_HOST = 260  # with its port; the header is the visitor's, and must fit in a QR code

LONGEST_COOKIE = timedelta(days=400)  # the most that browsers allow


@dataclass(frozen=True)
class Site:
    settings: Settings
    database: Database
    links: Links
    clock: Clock
    random: Random
    quota: StorageQuota


class PageVisit:
    def __init__(self, request: Request) -> None:
        site: Site = request.app.state.site
        self.request = request
        self.settings = site.settings
        self.database = site.database
        self.random = site.random
        self.quota = site.quota
        self.now = site.clock()
        self.url = site.links.url
        self.nearest_page = site.links.nearest_page
        self.is_htmx = is_htmx(request)

    @property
    def client_address(self) -> str:
        return subscriber(self.request.client.host) if self.request.client else ""

    @property
    def is_https(self) -> bool:
        return self.settings.base_url.startswith("https:") or self.request.url.is_secure

    @property
    def reachable_origin(self) -> str | None:
        """For links to open on another device. None if only this machine can reach the site."""
        asked = urlsplit(self.settings.base_url or str(self.request.base_url))
        if len(asked.netloc) > _LONGEST_HOST:
            return None
        if not is_this_machine_only(asked.hostname or "localhost"):
            return f"{asked.scheme}://{asked.netloc}"
        if addresses := tablet_addresses(self.settings):
            return f"{asked.scheme}://{addresses[0].host}" + (
                f":{asked.port}" if asked.port else ""
            )
        return None

    @property
    def origin(self) -> str:
        """The origin that other devices can reach, or else the one that this request came to."""
        return self.reachable_origin or f"{self.request.url.scheme}://{self.request.url.netloc}"

    def render(self, template: str, /, status: int = 200, **context: object) -> HTMLResponse:
        return render(self.request, template, context, status)

    def redirect(self, route: str, /, **values: object) -> Response:
        return self.redirect_to(self.url(route, **values))

    def redirect_to(self, address: str) -> Response:
        """Load another page whole. htmx would otherwise swap it in under the old address."""
        if self.is_htmx:
            return Response(headers={"HX-Redirect": address})
        return RedirectResponse(address, 303)

    def set_cookie(self, response: Response, name: str, value: str, keep: timedelta) -> None:
        """Sets a cookie for the time `keep`. Zero deletes it."""
        response.set_cookie(
            name,
            value,
            max_age=int(keep.total_seconds()),
            path=self.settings.base_path or "/",
            httponly=True,
            samesite="lax",
            # A classroom network has no HTTPS, and browsers drop a Secure cookie there.
            secure=self.is_https,
        )


async def _visit(request: Request) -> PageVisit:  # async, to spare a tap a trip to a thread
    return PageVisit(request)


Visit = Annotated[PageVisit, Depends(_visit)]
