"""The keys that a device holds, in cookies. A key gives control of a lesson, class or plan.

A key from a private link is borrowed: it lapses when the device has been idle, since a pupil may
have the tablet next. The teacher's own device keeps its keys for a year from their last use.
"""

from base64 import urlsafe_b64encode
from collections.abc import Callable, Collection, Coroutine
from datetime import timedelta
from hashlib import sha256
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.routing import APIRoute

from app.movelog import is_token
from app.web.visit import PageVisit, Visit

LESSONS_COOKIE = "lessons"
CLASSES_COOKIE = "classes"  # separate, so that many lessons never push a class out
PLANS_COOKIE = "plans"  # of those that no class keeps
UNSAVED_COOKIE = "unsaved"  # keys that are kept only until their link is said to be saved
BORROWED_COOKIE = "borrowed"  # each as KEY~TIME, where the time is when it lapses
KEPT_COOKIES = (LESSONS_COOKIE, CLASSES_COOKIE, PLANS_COOKIE)
LATEST_CLASS_COOKIE = "latest_class"  # the handle of the class whose page was opened last

KEEP = timedelta(days=365)
IDLE = timedelta(hours=2)
_MOST_KEYS = 20  # in a cookie


def substitute_key(lesson_key: str) -> str:
    """Derived, so that replacing the lesson's link also cancels the substitute's."""
    digest = sha256(f"substitute {lesson_key}".encode()).digest()[:16]
    return urlsafe_b64encode(digest).decode().rstrip("=")


class DeviceKeys:
    def __init__(self, visit: PageVisit) -> None:
        self._visit = visit
        self._minute = int(visit.now.timestamp()) // 60
        self._lists = {
            cookie: [key for key in self._entries(cookie) if is_token(key)]
            for cookie in (*KEPT_COOKIES, UNSAVED_COOKIE)
        }
        borrowed = (entry.partition("~") for entry in self._entries(BORROWED_COOKIE))
        self._borrowed = {
            key: int(lapses)
            for key, _mark, lapses in borrowed
            if is_token(key) and lapses.isdecimal() and len(lapses) < 12
            if int(lapses) > self._minute
        }
        self._changed: set[str] = set()  # cookies
        self._used: set[str] = set()
        self.opened = ""  # the handle of the lesson or class that this request has opened

    @property
    def all(self) -> list[str]:
        return [*self._borrowed, *(key for cookie in KEPT_COOKIES for key in self._lists[cookie])]

    @property
    def cookies_may_be_blocked(self) -> bool:
        return not self._visit.request.cookies

    @property
    def on_loan(self) -> bool:
        """Whether this request got in by borrowed keys alone."""
        return bool(self._used) and self._used.issubset(self._borrowed)

    def holds(self, *keys: str | None) -> bool:
        """Whether the device holds any of these keys.

        Asking counts as use, which renews the key.
        """
        held = {key for key in self.all if key in keys}
        self._used |= held
        return bool(held)

    def is_unsaved(self, key: str) -> bool:
        return key in self._lists[UNSAVED_COOKIE]

    def keep(self, cookie: str, key: str, *, until_saved: bool = False) -> None:
        self.forget([key])
        for name in (cookie, UNSAVED_COOKIE) if until_saved else (cookie,):
            self._lists[name].insert(0, key)
            self._changed.add(name)

    def borrow(self, key: str) -> None:
        """Holds a key until the device is idle, unless the device already keeps it for good."""
        if not self.holds(key):
            self._borrowed = {key: self._minute} | self._borrowed
            self._used.add(key)

    def replace(self, cookie: str, old: str, new: str) -> None:
        """Swaps a key for a new one. Even a borrowed one is kept until its new link is saved."""
        self.keep(cookie, new, until_saved=self.on_loan or self.is_unsaved(old))
        self.forget([old])

    def forget(self, keys: Collection[str]) -> None:
        for cookie, held in self._lists.items():
            if any(key in keys for key in held):
                self._lists[cookie] = [key for key in held if key not in keys]
                self._changed.add(cookie)
        for key in self._borrowed.keys() & set(keys):
            del self._borrowed[key]
            self._changed.add(BORROWED_COOKIE)

    def note_poll(self, *, tables_moved: bool) -> None:
        """A poll renews a borrowed key only while its lesson is being played."""
        self._used &= set(self._borrowed) if tables_moved else set()

    def save(self, response: Response) -> None:
        """Sets the cookies that have changed, and renews those with a key that was used."""
        for cookie, keys in self._lists.items():
            if cookie in self._changed or self._used.intersection(keys):
                self._set(response, cookie, keys, KEEP)
        renewed = self._used.intersection(self._borrowed)
        if renewed or BORROWED_COOKIE in self._changed:
            lapses = self._minute + IDLE // timedelta(minutes=1)
            borrowed = self._borrowed | dict.fromkeys(renewed, lapses)
            self._set(response, BORROWED_COOKIE, [f"{k}~{at}" for k, at in borrowed.items()], IDLE)

    def _entries(self, cookie: str) -> list[str]:
        return self._visit.request.cookies.get(cookie, "").split(".")[:_MOST_KEYS]

    def _set(self, response: Response, cookie: str, entries: list[str], keep: timedelta) -> None:
        value = ".".join(entries[:_MOST_KEYS])
        self._visit.set_cookie(response, cookie, value, keep if entries else timedelta())


async def _keys(visit: Visit) -> DeviceKeys:
    visit.request.state.keys = keys = DeviceKeys(visit)
    return keys


Keys = Annotated[DeviceKeys, Depends(_keys)]


class _SavingKeys(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        answer = super().get_route_handler()

        async def answer_and_save(request: Request) -> Response:
            response = await answer(request)
            if hasattr(request.state, "keys"):
                request.state.keys.save(response)
            return response

        return answer_and_save


def router_with_keys() -> APIRouter:
    """For routes that take `Keys`: it writes them back to the device with the reply."""
    return APIRouter(route_class=_SavingKeys)
