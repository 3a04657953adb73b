"""The package's router."""

from app.classroom import bar, debrief, joining, lesson_form, overview, projector
from app.web.links import join_routers

router = join_routers(
    bar.router,  # the three with polls come first, since they are the busiest
    overview.router,
    projector.router,
    lesson_form.router,
    joining.router,
    debrief.router,
)
