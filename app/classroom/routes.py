"""The package's router."""

from app.classroom import bar
from app.classroom.classes import class_page
from app.classroom.lessons import form_page, joining, managing, overview, plan_pages
from app.classroom.slides import projector
from app.web.links import join_routers

router = join_routers(
    bar.router,  # the three with polls come first, since they are the busiest
    overview.router,
    projector.router,
    joining.router,
    form_page.router,
    plan_pages.router,
    managing.router,
    class_page.router,
)
