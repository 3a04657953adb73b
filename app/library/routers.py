"""The pages of this package, in the order in which they are tried."""

from app.library import deck_choice, help_page
from app.library.editor import routers as editor
from app.library.transfer import routers as transfer

ROUTERS = [deck_choice.router, help_page.router, *transfer.ROUTERS, *editor.ROUTERS]
