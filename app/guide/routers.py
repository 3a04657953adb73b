"""The pages of this package, in the order in which they are tried."""

from app.guide import challenge_page, pages, set_pages

ROUTERS = [pages.router, challenge_page.router, set_pages.router]
