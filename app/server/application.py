"""create_app(settings): the routes, the middleware, the database and the templates."""

import logging
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from random import Random, SystemRandom
from urllib.parse import urlsplit

from fastapi import FastAPI
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from app import preferences
from app.accounts import routes as accounts
from app.accounts.guard import LoginRequiredError, ask_for_login
from app.accounts.logins import LOGIN_COOKIE
from app.classroom import routes as classroom
from app.classroom.keys import BORROWED_COOKIE, KEPT_COOKIES
from app.classroom.lessons.other_pages import bar_for_page
from app.classroom.lessons.table_status import read_table_status
from app.classroom.polls import create_poll_threads
from app.clock import Clock, system_clock
from app.db import Database
from app.db.write_probe import WriteProbe
from app.editor import routes as editor
from app.guide import routes as guide
from app.imports import routes as imports
from app.inbox import routes as inbox
from app.inbox.entries import count_waiting
from app.ishav import routes as ishav
from app.library import deck_choice, translated
from app.library.places import place_of
from app.library.reviews import count_unreviewed
from app.library.turn_words import strategy_text
from app.matches import routes as matches
from app.movelog import NoSuchGameError
from app.plans import routes as plans
from app.plans.scenarios import count_plans_to_mend
from app.server import root_files, status_page
from app.server.errors import OUTAGES, show_missing_game, show_unavailable
from app.server.files import SiteFiles
from app.server.retention import sweeping
from app.server.startup import open_database
from app.settings import Settings
from app.stats import routes as stats
from app.web import assets
from app.web.body_limit import LimitBody
from app.web.branding import BrandingCache
from app.web.links import Links, join_routers
from app.web.middleware import (
    AnswerHead,
    CatchErrors,
    ChooseLanguage,
    LogRequests,
    PrefixCookies,
    RefuseCrossSiteWrites,
    SetHeaders,
    StripBasePath,
)
from app.web.once import CountOnce
from app.web.problems import show_problems
from app.web.proxies import NoteProxies, UntrustedProxies
from app.web.quota import StorageQuota
from app.web.templates import create_templates
from app.web.visit import Site

log = logging.getLogger(__name__)

# They are tried in order, so the busiest come first.
ROUTERS = [
    matches.router,
    classroom.router,
    assets.router,
    guide.router,
    plans.router,
    preferences.router,
    accounts.router,
    inbox.router,
    deck_choice.router,
    translated.router,
    imports.router,
    editor.router,
    ishav.router,
    stats.router,
    status_page.router,
    root_files.router,
]
# The cookies that give access. A form's stored reply is not repeated once they have changed.
KEY_COOKIES = (LOGIN_COOKIE, BORROWED_COOKIE, *KEPT_COOKIES)


def create_app(
    settings: Settings | None = None,
    clock: Clock = system_clock,
    random: Random | None = None,
    *,
    database: Database | None = None,
    files: SiteFiles | None = None,
) -> FastAPI:
    """What is not given comes from the settings. A given database must be ready for use."""
    settings = settings or Settings()
    database = database or open_database(settings, clock)
    files = files or SiteFiles.read(settings)
    untrusted_proxies = UntrustedProxies(settings.trusted_proxies, clock)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        log.info("started pid=%s", os.getpid())
        with sweeping(app.state.site), app.state.branding.polling():
            yield
        database.close()
        log.info("stopped pid=%s", os.getpid())

    app = FastAPI(
        lifespan=lifespan,
        openapi_url=None,
        redirect_slashes=False,
        middleware=_middleware(settings, untrusted_proxies),
        # FastAPI would otherwise hand secret addresses to any OpenTelemetry set-up that it finds.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    links = Links(ROUTERS, settings.base_path)
    quota = StorageQuota(database, settings)
    app.state.site = Site(settings, database, links, clock, random or SystemRandom(), quota)
    app.state.ishav_deck = files.ishav_deck
    app.state.board_deck = files.board_deck
    app.state.write_probe = WriteProbe(database)
    app.state.poll_threads = create_poll_threads(database)
    app.state.read_table_status = read_table_status
    app.state.branding = BrandingCache(database, settings.operator)
    app.state.untrusted_proxies = untrusted_proxies
    app.state.assets = files.assets
    app.state.templates = create_templates(
        links, app.state.assets, app.state.branding, settings.time_zone
    )
    app.state.templates.globals["bar_for_page"] = bar_for_page
    app.state.templates.globals["inbox_waiting"] = partial(count_waiting, database)
    app.state.templates.globals["count_unreviewed"] = partial(count_unreviewed, database)
    app.state.templates.globals["place_of"] = partial(place_of, database)
    app.state.templates.globals["count_plans_to_mend"] = partial(count_plans_to_mend, database)
    app.state.templates.globals["strategy_text"] = strategy_text
    app.state.templates.globals["urgent_findings"] = status_page.urgent_findings
    app.router.routes.extend(join_routers(*ROUTERS).routes)
    show_problems(app)
    for outage in OUTAGES:
        app.add_exception_handler(outage, show_unavailable)
    app.add_exception_handler(NoSuchGameError, show_missing_game)
    app.add_exception_handler(LoginRequiredError, ask_for_login)
    return app


def _middleware(settings: Settings, untrusted_proxies: UntrustedProxies) -> list[Middleware]:
    """The middleware, outermost first."""
    public = urlsplit(settings.base_url)
    proxies = Middleware(ProxyHeadersMiddleware, settings.trusted_proxies)
    return [
        Middleware(NoteProxies, untrusted_proxies),
        *([proxies] if settings.trusted_proxies else []),
        Middleware(AnswerHead),
        *([Middleware(LogRequests)] if settings.log_requests else []),
        Middleware(GZipMiddleware, compresslevel=1),
        Middleware(SetHeaders, https=public.scheme == "https"),
        *([Middleware(PrefixCookies)] if public.scheme == "https" else []),
        Middleware(StripBasePath, settings.base_path),
        Middleware(ChooseLanguage, settings.language),
        Middleware(CatchErrors),
        Middleware(RefuseCrossSiteWrites, public.netloc.lower()),
        Middleware(LimitBody),
        Middleware(CountOnce, KEY_COOKIES),
    ]
