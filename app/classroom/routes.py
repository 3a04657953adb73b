"""The package's router."""

from app.classroom import (
    bar,
    controls,
    debrief_page,
    join_page,
    lesson_form,
    overview,
    projector,
    table_page,
    table_setup,
)
from app.web.links import join_routers

router = join_routers(
    bar.router,  # the three with polls come first, since they are the busiest
    overview.router,
    projector.router,
    lesson_form.router,
    join_page.router,
    table_setup.router,
    controls.router,
    table_page.router,
    debrief_page.router,
)
