"""The pages of this package, in the order in which they are tried."""

from app.stats import page

ROUTERS = [page.router]
