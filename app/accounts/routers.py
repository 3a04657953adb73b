"""The pages of this package, in the order in which they are tried."""

from app.accounts import admins_page, link_page, login_page, password_page

ROUTERS = [login_page.router, link_page.router, admins_page.router, password_page.router]
