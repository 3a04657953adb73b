"""The package's router."""

from app.ishav import hand, rules_page, setup_page, table
from app.web.links import join_routers

router = join_routers(table.router, hand.router, setup_page.router, rules_page.router)
