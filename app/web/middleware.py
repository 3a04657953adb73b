"""What happens to every request. Plain ASGI, which costs a tap next to nothing."""

import logging
from dataclasses import dataclass
from time import perf_counter

from fastapi import Request
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.i18n import SWEDISH, speaking
from app.settings import LANGUAGES
from app.web.problems import describe, problem_for, problem_page

# What a sentence, a mail program or a chat leaves on the end of a link. No address ends in these.
_TRAILING_PUNCTUATION = "/.,;:!?)]}>*\"'\u2019\u201d\u00bb\u2026\u00a0 "


@dataclass
class StripBasePath:
    """Leaves the path as the routes know it."""

    app: ASGIApp
    base_path: str

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            path: str = scope["path"].rstrip(_TRAILING_PUNCTUATION)
            if f"{path}/".startswith(f"{self.base_path}/"):
                path = path.removeprefix(self.base_path)
            scope["path"] = path or "/"
        await self.app(scope, receive, send)


@dataclass
class AnswerHead:
    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "HEAD":
            scope = {**scope, "method": "GET"}  # a copy, so that the server still drops the body
        await self.app(scope, receive, send)


LANGUAGE_COOKIE = "language"


@dataclass
class ChooseLanguage:
    app: ASGIApp
    default: str

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        chosen = Request(scope).cookies.get(LANGUAGE_COOKIE) if scope["type"] == "http" else None
        language = next(code for code in (chosen, self.default, SWEDISH) if code in LANGUAGES)
        with speaking(language or SWEDISH):
            await self.app(scope, receive, send)


@dataclass
class CatchErrors:
    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answering = False

        async def send_and_note(message: Message) -> None:
            nonlocal answering
            answering = True
            await send(message)

        try:
            await self.app(scope, receive, send_and_note)
        except ClientDisconnect:
            pass  # the client has gone, so there is nobody to answer
        except Exception as error:
            if answering or scope["type"] != "http":
                raise
            await problem_page(Request(scope), problem_for(500), error)(scope, receive, send)


log = logging.getLogger(__name__)


@dataclass
class LogRequests:
    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = perf_counter()

        async def log_and_send(message: Message) -> None:
            if message["type"] == "http.response.start":
                taken = (perf_counter() - started) * 1000
                log.info("answered %s status=%s ms=%.0f", describe(scope), message["status"], taken)
            await send(message)

        await self.app(scope, receive, log_and_send)


_POLICY = (
    b"default-src 'self'; base-uri 'none'; form-action 'self'; "
    b"frame-ancestors 'none'; object-src 'none'"
)
_SAFETY = [
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    # no-referrer would blank Origin, the only header that stops CSRF over plain HTTP.
    (b"referrer-policy", b"same-origin"),
    (b"x-beastander", b"1"),  # lets a page tell our replies from a wifi login page's
]
# Not for subdomains, which may be someone else's when we are served under a path.
_HTTPS_ONLY = [(b"strict-transport-security", b"max-age=31536000")]
_UNCACHED = [(b"cache-control", b"no-store"), (b"vary", b"HX-Request")]


@dataclass
class SetHeaders:
    app: ASGIApp
    https: bool

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        safety = _SAFETY + _HTTPS_ONLY if self.https else _SAFETY

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = list(message.get("headers", ()))
                cached = any(name == b"cache-control" for name, _value in headers)
                message["headers"] = headers + safety + ([] if cached else _UNCACHED)
            await send(message)

        await self.app(scope, receive, send_with_headers)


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


_PREFIX = b"__Secure-"  # __Host- would not allow a base path


@dataclass
class PrefixCookies:
    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_prefix(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [
                    (name, _PREFIX + value if name == b"set-cookie" else value)
                    for name, value in message["headers"]
                ]
            await send(message)

        if scope["type"] == "http":
            scope["headers"] = [
                (name, _ours(value) if name == b"cookie" else value)
                for name, value in scope["headers"]
            ]
        await self.app(scope, receive, send_with_prefix)


def _ours(header: bytes) -> bytes:
    cookies = map(bytes.strip, header.split(b";"))
    return b"; ".join(each.removeprefix(_PREFIX) for each in cookies if each.startswith(_PREFIX))
