"""The game's routes. They stand apart from the package, so that its rules load without them."""

from app.ishav import hand, play, rules_page, setup_page

ROUTERS = [play.router, hand.router, setup_page.router, rules_page.router]
