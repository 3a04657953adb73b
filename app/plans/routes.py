"""The package's router."""

from app.plans import admin_pages, copying, keeping, plan_pages, teacher_editor
from app.web.links import join_routers

router = join_routers(
    plan_pages.router,
    teacher_editor.router,
    copying.router,
    keeping.router,
    admin_pages.router,
)
