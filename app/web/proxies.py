"""Believing what a trusted proxy says about a visitor, and noticing one that is not trusted."""

import logging
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from ipaddress import ip_address, ip_network

from starlette.types import ASGIApp, Receive, Scope, Send

from app.clock import Clock

log = logging.getLogger(__name__)

_FORWARDED_HEADERS = {b"x-forwarded-for", b"x-forwarded-proto", b"forwarded"}
_REMEMBERED_FOR = timedelta(hours=1)


class UntrustedProxies:
    """The untrusted proxies that this worker has seen. All visitors behind one share its limits."""

    def __init__(self, trusted: str, clock: Clock) -> None:
        self._trusted = [ip_network(network) for network in trusted.split(",") if network]
        self._clock = clock
        self._latest: tuple[str, datetime] | None = None
        self._logged_at: datetime | None = None

    @property
    def latest(self) -> str | None:
        """The address of one that was seen within the hour."""
        if self._latest and self._clock() - self._latest[1] < _REMEMBERED_FOR:
            return self._latest[0]
        return None

    def note_forwarding_by(self, host: str) -> None:
        address, now = ip_address(host), self._clock()
        if any(address in network for network in self._trusted):
            return
        # A public address is more likely a visitor's own web filter than our proxy, and so is
        # neither logged nor reported once a proxy is trusted.
        if address.is_global and self._trusted:
            return
        self._latest = host, now
        if self._logged_at is None or now - self._logged_at >= _REMEMBERED_FOR:
            self._logged_at = now
            log.warning(
                "ignored forwarded headers from proxy=%s, which is not in"
                " BEASTANDER_TRUSTED_PROXIES",
                "public" if address.is_global else host,
            )


@dataclass
class NoteProxies:
    """It must come before the middleware that replaces a trusted proxy's address."""

    app: ASGIApp
    proxies: UntrustedProxies

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        client = scope.get("client")
        if client and any(name in _FORWARDED_HEADERS for name, _value in scope["headers"]):
            with suppress(ValueError):  # a peer that has no IP address
                self.proxies.note_forwarding_by(client[0])
        await self.app(scope, receive, send)
