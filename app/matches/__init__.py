"""The pages at the table: set-up, the turns and the result."""

from app.matches import history, play, setup_page

ROUTERS = [play.router, history.router, setup_page.router]
