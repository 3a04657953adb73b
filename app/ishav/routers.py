"""The pages of this package, in the order in which they are tried."""

from app.ishav import hand, play, rules_page, setup_page

ROUTERS = [play.router, hand.router, setup_page.router, rules_page.router]
