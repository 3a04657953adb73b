"""The package's router."""

from app.editor import (
    branding_page,
    details_page,
    game_data_page,
    pictures,
    relabelling,
    review_page,
    scenario_page,
    selection,
    set_pages,
    terms_page,
    translation_pages,
)
from app.web.links import join_routers

router = join_routers(
    pictures.router,
    details_page.router,  # before set_pages, which would take /set/nytt for a set's number
    set_pages.router,
    selection.router,
    relabelling.router,
    review_page.router,
    branding_page.router,
    scenario_page.router,
    game_data_page.router,
    translation_pages.router,
    terms_page.router,
)
