"""The package's router."""

from app.classroom import (
    bar,
    class_page,
    joining,
    lesson_form,
    lesson_plans,
    managing,
    overview,
    projector,
)
from app.web.links import join_routers

router = join_routers(
    bar.router,  # the three with polls come first, since they are the busiest
    overview.router,
    projector.router,
    joining.router,
    lesson_form.router,
    lesson_plans.router,
    managing.router,
    class_page.router,
)
