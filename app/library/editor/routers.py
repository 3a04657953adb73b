"""The pages of this package, in the order in which they are tried."""

from app.library.editor import (
    details_page,
    history_page,
    parts_page,
    scenario_page,
    selection,
    set_list,
    set_page,
)

ROUTERS = [
    set_list.router,
    details_page.router,  # before set_page, which would take /set/nytt for a set's number
    set_page.router,
    selection.router,
    scenario_page.router,
    history_page.router,
    parts_page.router,
]
