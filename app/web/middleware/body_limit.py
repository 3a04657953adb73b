"""Refusing a body that is too large, without reading more of it than the limit."""

from dataclasses import dataclass

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY = 256 * 1024
MAX_UPLOAD_BODY = 6 * 1024 * 1024
UPLOADS = "/admin/importera"


@dataclass
class LimitBody:
    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        # Raised where the route reads its form, so that the usual problem page answers.
        async def receive_within_limit() -> Message:
            nonlocal received
            limit = MAX_UPLOAD_BODY if scope["path"].startswith(UPLOADS) else MAX_BODY
            if int(Headers(scope=scope).get("content-length", 0)) > limit:
                raise HTTPException(413)
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413)
            return message

        await self.app(scope, receive_within_limit if scope["type"] == "http" else receive, send)
