"""The package's router."""

from app.matches import history, setup_page, table
from app.web.links import join_routers

router = join_routers(table.router, history.router, setup_page.router)
