"""Addresses by route name. The one place that knows the base path."""

from collections.abc import Iterable
from urllib.parse import quote, urlencode

from fastapi import APIRouter
from fastapi.routing import iter_route_contexts


class Links:
    def __init__(self, routers: Iterable[APIRouter], base_path: str) -> None:
        self.base_path = base_path
        self._paths = {
            route.name: route.path_format or ""
            for router in routers
            for route in iter_route_contexts(router.routes)
        }

    def url(self, route: str, /, **values: object) -> str:
        """Values that the route's path does not take become its query; None is left out."""
        path = self._paths[route]
        query = {}
        for name, value in values.items():
            if f"{{{name}}}" in path:
                path = path.replace(f"{{{name}}}", quote(str(value), safe=""))
            elif value is not None:
                query[name] = value
        return self.base_path + path + (f"?{urlencode(query, doseq=True)}" if query else "")
