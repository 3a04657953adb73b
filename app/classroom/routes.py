"""The package's router."""

from app.classroom import device_page
from app.classroom.classes import class_page, own_scenario_page, summary
from app.classroom.classes import managing as managing_classes
from app.classroom.lessons import (
    bar,
    form_page,
    join_page,
    other_pages,
    overview,
    substitute_page,
    table_page,
)
from app.classroom.lessons import managing as managing_lessons
from app.classroom.slides import debrief_pages, projector, slide_show, turning
from app.web.links import join_routers

router = join_routers(
    bar.router,  # those with polls come first, since they are the busiest
    turning.router,
    overview.router,
    projector.router,
    slide_show.router,
    join_page.router,
    other_pages.router,
    table_page.router,
    debrief_pages.router,
    form_page.router,
    own_scenario_page.router,
    managing_lessons.router,
    substitute_page.router,
    class_page.router,
    managing_classes.router,
    summary.router,
    device_page.router,
)
