"""Every feature's routes. They are tried in order, so the busiest come first."""

from app.access import routers as access
from app.accounts import routers as accounts
from app.classroom import routers as classroom
from app.guide import routers as guide
from app.ishav import routers as ishav
from app.library import routers as library
from app.matches import routers as matches
from app.server import health, root_files
from app.stats import routers as stats
from app.support import routers as support
from app.web import assets

ROUTERS = [
    *matches.ROUTERS,
    *classroom.ROUTERS,
    assets.router,
    *guide.ROUTERS,
    *access.ROUTERS,
    *accounts.ROUTERS,
    *support.ROUTERS,
    *library.ROUTERS,
    *ishav.ROUTERS,
    *stats.ROUTERS,
    health.router,
    root_files.router,
]
