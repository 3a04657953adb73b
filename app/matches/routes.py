"""The package's router."""

from app.matches import board_box, setup_page, table
from app.web.links import join_routers

router = join_routers(table.router, setup_page.router, board_box.router)
