"""The package's router."""

from app.inbox import flags, messages, reading
from app.web.links import join_routers

router = join_routers(messages.router, flags.router, reading.router)
