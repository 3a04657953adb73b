"""Following every link from some pages, once for each kind of address."""

import re
from urllib.parse import urljoin, urlsplit

_ADDRESSES = ("href", "src", "action", "formaction", "hx-get", "hx-post", "hx-push-url")
_FETCHED = ("href", "src", "hx-get")
_ELSEWHERE = re.compile(r"#|\?|(https?|mailto|tel|sms):|(true|false|)$")


def crawl(visitor, *starts):
    """Yields the page, the address as the page wrote it, and its status unless it is a form's."""
    queue, seen = [(None, str(start), True) for start in starts], set()
    for page, written, fetched in queue:
        address = urljoin(page or "", written)
        if (_kind(address), fetched) in seen:
            continue
        seen.add((_kind(address), fetched))
        yield page, written, visitor.open(address).status if fetched else None
        if fetched:
            queue += [(str(visitor.response.url), *link) for link in _links(visitor)]


def _kind(address):
    parts = urlsplit(address)
    if "/static/" in parts.path:
        return parts.path
    return re.sub(r"\d+", "1", parts.path), frozenset(re.findall(r"(\w+)=", parts.query))


def _links(visitor):
    """Those that lead within the site."""
    if visitor.response.headers.get("content-type", "").startswith("text/css"):
        for address in re.findall(r"""url\(["']?(?!data:|#)([^"')]+)""", visitor.response.text):
            yield visitor.response.url.join(address).path, True
    for element in visitor.page.find_all():
        for name in _ADDRESSES:
            if not _ELSEWHERE.match(address := element.get(name, "")):
                yield address, name in _FETCHED
