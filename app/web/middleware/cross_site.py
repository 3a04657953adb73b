"""Refusing writes that another site makes a browser send. Forms need no token."""

from dataclasses import dataclass

from fastapi import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from app.web.problems import problem_for, problem_page


@dataclass
class RefuseCrossSiteWrites:
    app: ASGIApp
    public_host: str  # a proxy may send another Host

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self.app
        if scope["type"] == "http" and scope["method"] not in ("GET", "HEAD"):
            request = Request(scope)
            if self._is_cross_site(request):
                app = problem_page(request, problem_for(403))
        await app(scope, receive, send)

    def _is_cross_site(self, request: Request) -> bool:
        if site := request.headers.get("sec-fetch-site"):
            return site not in ("same-origin", "none")
        # Plain HTTP and older Safari send only Origin. With neither, it is no browser.
        if origin := request.headers.get("origin"):
            host = origin.partition("://")[2]
            return not host or host not in (request.headers.get("host"), self.public_host)
        return False
