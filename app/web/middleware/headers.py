"""The headers of every response."""

from dataclasses import dataclass

from starlette.types import ASGIApp, Message, Receive, Scope, Send

_POLICY = (
    b"default-src 'self'; base-uri 'none'; form-action 'self'; "
    b"frame-ancestors 'none'; object-src 'none'"
)
_SAFETY = [
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    # no-referrer would blank Origin, which is all that plain HTTP has against forgery.
    (b"referrer-policy", b"same-origin"),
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
