"""Admins: logging in, inviting, and the guard on every route under /admin."""

from app.accounts import admins_page, link_page, login_page, password_page
from app.accounts.guard import Admin, LoginRequiredError, admin_router, ask_for_login

ROUTERS = [login_page.router, link_page.router, admins_page.router, password_page.router]

__all__ = ["ROUTERS", "Admin", "LoginRequiredError", "admin_router", "ask_for_login"]
