"""The package's router."""

from app.matches import board_box, match_page, setup_page, trial_page
from app.web.links import join_routers

router = join_routers(
    match_page.router, setup_page.router, board_box.router, trial_page.router, trial_page.public
)
