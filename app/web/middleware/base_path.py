"""Serving under a path such as /beastander, whether or not the proxy strips it."""

from dataclasses import dataclass

from starlette.types import ASGIApp, Receive, Scope, Send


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
