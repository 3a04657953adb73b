"""The web application, assembled from the features."""

from app.server.application import create_app

__all__ = ["create_app"]
