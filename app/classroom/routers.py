"""The pages of this package, in the order in which they are tried."""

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

# The polls first, since they are the busiest.
ROUTERS = [
    bar.router,
    overview.router,
    projector.router,
    lesson_form.router,
    join_page.router,
    table_setup.router,
    controls.router,
    table_page.router,
    debrief_page.router,
]
