"""HEAD, which link checkers and monitors send, is answered as GET."""

from dataclasses import dataclass

from starlette.types import ASGIApp, Receive, Scope, Send


@dataclass
class AnswerHead:
    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "HEAD":
            scope = {**scope, "method": "GET"}  # a copy, so that the server still drops the body
        await self.app(scope, receive, send)
