"""A line in the log for every request, for those who ask for it."""

import logging
from dataclasses import dataclass
from time import perf_counter

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.web.problems import describe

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
