"""Messages from adults, flags on scenarios, and the inbox that both reach."""

from app.support import flag_page, inbox_page, message_page

ROUTERS = [message_page.router, flag_page.router, inbox_page.router]
