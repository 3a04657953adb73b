"""The package's router."""

from app.imports import preview_page, upload_page
from app.web.links import join_routers

router = join_routers(upload_page.router, preview_page.router)
