"""The pages that teach the game, and sets to read through or print."""

from app.guide import challenge_page, pages, set_pages

ROUTERS = [pages.router, challenge_page.router, set_pages.router]
