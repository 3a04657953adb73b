"""The pages of this package, in the order in which they are tried."""

from app.matches import history, play, setup_page

ROUTERS = [play.router, history.router, setup_page.router]
