"""create_app(settings): the database, the templates, the middleware and the routes."""

import logging
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from random import Random, SystemRandom

from fastapi import FastAPI

from app.accounts.guard import LoginRequiredError, ask_for_login
from app.clock import Clock, system_clock
from app.db.pulse import Pulse
from app.ishav.deck import read_deck
from app.movelog import NoSuchGameError
from app.paths import STATIC
from app.retention import sweeping
from app.room import Room
from app.server.middleware import middleware
from app.server.missing_game import show_missing_game
from app.server.routers import ROUTERS
from app.server.unavailable import OUTAGES, show_unavailable
from app.settings import Settings
from app.site import Site
from app.startup import open_database
from app.support.inbox import count_waiting
from app.web.assets import Assets
from app.web.links import Links
from app.web.problems import show_problems
from app.web.templates import create_templates

log = logging.getLogger(__name__)


def create_app(
    settings: Settings | None = None, clock: Clock = system_clock, random: Random | None = None
) -> FastAPI:
    settings = settings or Settings()
    database = open_database(settings, clock)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        log.info("started pid=%s", os.getpid())
        with sweeping(app.state.site):
            yield
        database.close()
        log.info("stopped pid=%s", os.getpid())

    app = FastAPI(
        lifespan=lifespan,
        openapi_url=None,
        redirect_slashes=False,
        middleware=middleware(settings),
        # FastAPI would otherwise hand secret addresses to any OpenTelemetry set-up that it finds.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    links = Links(ROUTERS, settings.base_path)
    room = Room(database, settings)
    app.state.site = Site(settings, database, links, clock, random or SystemRandom(), room)
    app.state.ishav_deck = read_deck(settings.ishav_deck)
    app.state.pulse = Pulse(database)
    app.state.assets = Assets(STATIC)
    app.state.templates = create_templates(links, app.state.assets)
    app.state.templates.globals["inbox_waiting"] = partial(count_waiting, database)
    for router in ROUTERS:  # include_router would match each address three times
        app.router.routes.extend(router.routes)
    show_problems(app)
    for outage in OUTAGES:
        app.add_exception_handler(outage, show_unavailable)
    app.add_exception_handler(NoSuchGameError, show_missing_game)
    app.add_exception_handler(LoginRequiredError, ask_for_login)
    return app
