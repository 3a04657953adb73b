"""The package's router."""

from app.accounts import admins_page, login_page, password_page
from app.web.links import join_routers

router = join_routers(
    login_page.router, password_page.public, password_page.router, admins_page.router
)
