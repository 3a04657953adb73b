"""The page for an unexpected error. Starlette's own handler runs outside all middleware, where
the page would get neither its language nor its headers.
"""

from dataclasses import dataclass

from fastapi import Request
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.web.problems import problem_for, problem_page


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
