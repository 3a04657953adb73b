"""Refusing a body that is too large or not UTF-8, without reading more than the limit."""

import re
from dataclasses import dataclass

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY = 256 * 1024
MAX_UPLOAD_BODY = 6 * 1024 * 1024
UPLOADS = "/admin/importera"
# Starlette would run any of Python's decoders, and some take many seconds on a small form.
_OTHER_CHARSET = re.compile(r'\W*multipart/.*charset(?!="?utf-8)', re.IGNORECASE)


@dataclass
class LimitBody:
    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        # Raised where the route reads its form, so that the usual problem page answers.
        async def receive_within_limit() -> Message:
            nonlocal received
            limit = MAX_UPLOAD_BODY if scope["path"].startswith(UPLOADS) else MAX_BODY
            headers = Headers(scope=scope)
            if int(headers.get("content-length", 0)) > limit:
                raise HTTPException(413)
            if _OTHER_CHARSET.match(headers.get("content-type", "")):
                raise HTTPException(415)
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413)
            return message

        await self.app(scope, receive_within_limit if scope["type"] == "http" else receive, send)
