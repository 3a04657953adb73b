"""So that every child can play: display, language, the home screen, and the statement."""

from app.access import display_page, home_screen, language_switch, statement_page

ROUTERS = [display_page.router, language_switch.router, home_screen.router, statement_page.router]
