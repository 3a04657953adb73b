"""The web application, assembled from the features."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from app.server.application import create_app

__all__ = ["create_app"]


def __getattr__(name: str) -> object:
    """Imported on first use, so that a command that needs only `startup` loads no FastAPI."""
    if name != "create_app":
        raise AttributeError(name)
    from app.server.application import create_app

    return create_app
