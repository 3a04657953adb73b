"""Release 1.0.0 offered `Visit` under this name. It lives in app.web.visit."""

from app.web.visit import PageVisit, Site, Visit

__all__ = ["PageVisit", "Site", "Visit"]
