"""The middleware, from the outside in."""

from urllib.parse import urlsplit

from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from app.settings import Settings
from app.web.middleware.base_path import StripBasePath
from app.web.middleware.body_limit import LimitBody
from app.web.middleware.cookie_prefix import PrefixCookies
from app.web.middleware.cross_site import RefuseCrossSiteWrites
from app.web.middleware.errors import CatchErrors
from app.web.middleware.head import AnswerHead
from app.web.middleware.headers import SetHeaders
from app.web.middleware.language import ChooseLanguage
from app.web.middleware.request_log import LogRequests


def middleware(settings: Settings) -> list[Middleware]:
    public = urlsplit(settings.base_url)
    proxies = Middleware(ProxyHeadersMiddleware, settings.trusted_proxies)
    return [
        *([proxies] if settings.trusted_proxies else []),
        Middleware(AnswerHead),
        *([Middleware(LogRequests)] if settings.log_requests else []),
        Middleware(GZipMiddleware, compresslevel=1),
        Middleware(SetHeaders, https=public.scheme == "https"),
        *([Middleware(PrefixCookies)] if public.scheme == "https" else []),
        Middleware(StripBasePath, settings.base_path),
        Middleware(ChooseLanguage, settings.language),
        Middleware(CatchErrors),
        Middleware(RefuseCrossSiteWrites, public.netloc.lower()),
        Middleware(LimitBody),
    ]
