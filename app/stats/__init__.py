"""How each scenario has fared, for admins."""

from app.stats import page

ROUTERS = [page.router]
