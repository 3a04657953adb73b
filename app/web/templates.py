"""Jinja, with what every template may use."""

import re
import secrets
from collections.abc import Callable, Hashable, Mapping
from threading import Lock
from typing import Any
from zoneinfo import ZoneInfo

from cachetools import FIFOCache
from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from app.i18n import _, current_language, localized, ngettext, other_languages
from app.paths import TEMPLATES
from app.text import isolated
from app.web.assets import Assets
from app.web.branding import BrandingCache
from app.web.display import Display
from app.web.links import Links

_INDENTATION = re.compile(r"^ +", re.MULTILINE)
_KEY_SIZE = 300  # about what a cached block's key takes, in characters


class _Loader(FileSystemLoader):
    """Compiles each template once, even when many tables ask for it at once after a restart."""

    def __init__(self) -> None:
        super().__init__(TEMPLATES)
        self._lock = Lock()
        self._loaded: dict[str, Template] = {}

    def load(self, environment: Environment, name: str, *rest: Any, **named: Any) -> Template:
        with self._lock:
            if name not in self._loaded:
                self._loaded[name] = super().load(environment, name, *rest, **named)
            return self._loaded[name]


class _Environment(Environment):
    def preprocess(self, source: str, name: str | None = None, filename: str | None = None) -> str:
        """Strips indentation, which would be an eighth of each screen's size."""
        return _INDENTATION.sub("", super().preprocess(source, name, filename))


class BlockCache:
    """`{% call cached("name", value, ...) %}` renders its block once for those values.

    The key must hold all that the block shows, except the language and which pictures have been
    erased. A screen is most of what a tap costs, and most of it recurs.
    """

    def __init__(self, branding: BrandingCache, characters: int = 4_000_000) -> None:
        self._branding = branding
        self._lock = Lock()
        self._blocks = FIFOCache[Hashable, Markup](characters, lambda block: len(block) + _KEY_SIZE)

    def __call__(self, *values: Hashable, caller: Callable[[], Markup]) -> Markup:
        key = (current_language(), hash(self._branding.current.pictures), values)
        try:
            return self._blocks[key]  # a lookup changes nothing in a FIFO cache, so needs no lock
        except KeyError:
            block = caller()
        with self._lock:
            self._blocks[key] = block
        return block


def create_templates(
    links: Links, assets: Assets, branding: BrandingCache, time_zone: ZoneInfo
) -> Environment:
    templates = _Environment(
        loader=_Loader(),
        autoescape=True,
        undefined=StrictUndefined,
        extensions=["jinja2.ext.i18n"],
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.install_gettext_callables(_, ngettext, newstyle=True)  # type: ignore[attr-defined]
    templates.policies["ext.i18n.trimmed"] = True
    static = f"{links.base_path}/static/{assets.fingerprint}/"
    templates.globals.update(
        url=links.url,
        cached=BlockCache(branding),
        branding=lambda: branding.current,
        picture_exists=lambda key: key in branding.current.pictures,
        address_of=links.address_of,
        asset=lambda name: static + name,
        inline_drawing=assets.inline_drawing,
        display_of=Display.of,
        language=current_language,
        other_languages=other_languages,
        new_once=lambda: secrets.token_urlsafe(12),
    )
    templates.filters.update(
        localized=localized,
        isolated=isolated,
        date=lambda time: f"{time.astimezone(time_zone):%Y-%m-%d}",
        date_and_time=lambda time: f"{time.astimezone(time_zone):%Y-%m-%d %H:%M}",
    )
    return templates


def is_htmx(request: Request) -> bool:
    return "hx-request" in request.headers


def render(
    request: Request, template: str, context: Mapping[str, object], status: int = 200
) -> HTMLResponse:
    templates: Environment = request.app.state.templates
    page = templates.get_template(template).render(context, request=request, htmx=is_htmx(request))
    return HTMLResponse(page, status)
