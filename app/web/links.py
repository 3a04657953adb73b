"""Addresses by route name. The one place that knows the base path."""

import re
from collections.abc import Iterable
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Request
from fastapi.routing import iter_route_contexts
from starlette.routing import compile_path

_LONGEST_ADDRESS = 2000
_DOT_SEGMENT = re.compile(r"\\|/(\.|%2e)", re.IGNORECASE)  # a browser would climb out of the path


def join_routers(*routers: APIRouter) -> APIRouter:
    """One flat list, tried in order. With `include_router`, each level would match again."""
    return APIRouter(routes=[route for router in routers for route in router.routes])


class Links:
    def __init__(self, routers: Iterable[APIRouter], base_path: str) -> None:
        self.base_path = base_path
        routes = [route for router in routers for route in iter_route_contexts(router.routes)]
        self._paths = {route.name: route.path_format or "" for route in routes}
        self._pages = [
            compile_path(route.path_format or "")[0]
            for route in routes
            if "GET" in (route.methods or ())
        ]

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

    def address_of(self, request: Request) -> str:
        query = request.scope["query_string"].decode("latin-1")
        return self.base_path + quote(request.scope["path"]) + (f"?{query}" if query else "")

    def nearest_page(self, address: str) -> str:
        """Where to go back to: the address if it is a page of ours, or else the page above it.

        So the answer is never another site, nor an address that only takes a form.
        """
        path, mark, query = address[:_LONGEST_ADDRESS].removeprefix(self.base_path).partition("?")
        while path and not any(page.match(path) for page in self._pages):
            path, mark, query = path.rpartition("/")[0], "", ""
        if not path or _DOT_SEGMENT.search(path):
            return self.url("home")
        return self.base_path + path + mark + query
