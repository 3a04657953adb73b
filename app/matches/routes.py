"""The package's router."""

from app.matches import setup_page, table
from app.web.links import join_routers

router = join_routers(table.router, setup_page.router)
