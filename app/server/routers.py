"""Every feature's routes. They are tried in order, so the busiest come first."""

from app import access, accounts, classroom, guide, matches, stats, support
from app.ishav import routers as ishav
from app.library import deck_choice, editor, help_page
from app.library.transfer import routes as transfer
from app.server import health, root_files
from app.web import assets

ROUTERS = [
    *matches.ROUTERS,
    *classroom.ROUTERS,
    assets.router,
    deck_choice.router,
    help_page.router,
    *guide.ROUTERS,
    *access.ROUTERS,
    *accounts.ROUTERS,
    *support.ROUTERS,
    *transfer.ROUTERS,
    *editor.ROUTERS,
    *ishav.ROUTERS,
    *stats.ROUTERS,
    health.router,
    root_files.router,
]
