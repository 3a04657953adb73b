"""Speaking the language that the device has chosen. The browser's own wish is not asked."""

from dataclasses import dataclass

from fastapi import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from app.settings import LANGUAGES
from app.web.language import SWEDISH, speaking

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
