"""The pages of this package, in the order in which they are tried."""

from app.support import flag_page, inbox_page, message_page

ROUTERS = [message_page.router, flag_page.router, inbox_page.router]
