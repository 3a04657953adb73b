"""On an HTTPS site, cookies get names that nobody can plant over plain HTTP."""

from dataclasses import dataclass

from starlette.types import ASGIApp, Message, Receive, Scope, Send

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
