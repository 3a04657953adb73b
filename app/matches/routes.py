"""The package's router."""

from app.matches import match_page, setup_page, trial_page
from app.matches.board import box
from app.web.links import join_routers

router = join_routers(
    match_page.router, setup_page.router, box.router, trial_page.router, trial_page.public
)
