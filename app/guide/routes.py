"""The package's router."""

from app.guide import (
    board_rules_page,
    challenge_page,
    choosing,
    letter_page,
    pages,
    quick_round,
    set_pages,
)
from app.web.links import join_routers

router = join_routers(
    pages.router,
    board_rules_page.router,
    challenge_page.router,
    set_pages.router,
    choosing.router,
    letter_page.router,
    quick_round.router,
)
