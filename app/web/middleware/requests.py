"""What every request goes through: the base path, HEAD, its language, errors and the log."""

import logging
from dataclasses import dataclass
from time import perf_counter

from fastapi import Request
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.i18n import SWEDISH, speaking
from app.settings import LANGUAGES
from app.web.problems import describe, problem_for, problem_page


@dataclass
class StripBasePath:
    app: ASGIApp
    base_path: str

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            path: str = scope["path"]
            if f"{path}/".startswith(f"{self.base_path}/"):
                path = path.removeprefix(self.base_path)
            scope["path"] = path.rstrip("/") or "/"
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
            pass  # no fault of ours, and nobody is left to answer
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
