"""The pages that adapt the site to a child and a device."""

from app.access import display_page, home_screen, language_switch, statement_page

ROUTERS = [display_page.router, language_switch.router, home_screen.router, statement_page.router]
