"""The package's router."""

from app.plans import admin_pages
from app.web.links import join_routers

router = join_routers(admin_pages.router)
