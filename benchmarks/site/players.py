"""Tables that play real matches, by the buttons on the screen that they were sent."""

import asyncio
import html
import re
import secrets
import time
from random import Random

from benchmarks.site.client import Client
from benchmarks.site.figures import Request

BUILT_IN_SETS = 7
_ACTIONS = re.compile(r'name="action" value="(\w+)"')
_BOARD_PLAYS = re.compile(r'"((?:effect|creature|draw)-[\d-]+)"')
_POLL = re.compile(r'hx-get="([^"]+)"')
_TIMED_POLL = re.compile(r'hx-get="([^"]+)" hx-trigger="every (\d+)s')


def once(**fields: object) -> dict[str, object]:
    """A form with the field that pages give it, so that a second press counts once."""
    return {"once": secrets.token_urlsafe(12), **fields}


class Table:
    def __init__(self, port: int, seed: int, lesson: str | None = None) -> None:
        self.client, self.random, self.lesson = Client(port), Random(seed), lesson
        self.address, self.screen, self.seen = "", "", 0

    async def start(self) -> None:
        if self.lesson:
            reply = await self.client.ask(f"/ga-med/{self.lesson}", once(after=self.address[7:]))
            self.address = reply.headers["hx-redirect"]
            reply = await self.client.ask(self.address, htmx=False)
        else:
            reply = await self.client.ask("/", once(set_id=self.random.randint(1, BUILT_IN_SETS)))
            self.address = reply.headers["hx-push-url"]
        self.screen, self.seen = reply.text, 0

    async def tap(self) -> float:
        """Returns the seconds that the tap took. A finished match is followed by a new one."""
        if not self.screen or "data-result" in self.screen:
            await self.start()
        form = {"seen": self.seen, "action": self._choose()}
        if form["action"] == "answer":
            form["types"] = self.random.sample(["physical", "psychological", "verbal"], 2)
        reply = await self.client.ask(self.address, form)
        self.screen, self.seen = reply.text, self.seen + 1
        if f'name="seen" value="{self.seen}"' not in reply.text:
            raise RuntimeError("a tap did not count")
        return reply.seconds

    def _choose(self) -> str:
        if "data-square" in self.screen:  # a tablet chooses by script, and sends the whole play
            plays = _BOARD_PLAYS.findall(self.screen)
            for step in ("effect", "creature", "draw"):
                if legal := [play for play in plays if play.startswith(step)]:
                    return self.random.choice(legal)
            return "next-keep"
        offered = _ACTIONS.findall(self.screen)
        if "solve" in offered:
            return self.random.choices(["solve", "fail", "skip"], [14, 5, 1])[0]
        if "creature" in offered and self.random.random() < 0.4:
            return "creature"
        steps = (action for action in ("draw", "answer", "result") if action in offered)
        return next(steps, "next-keep")  # "next" would ask first, when a board's pool is full


class Poller:
    """Follows a part of a page that polls, as htmx does."""

    def __init__(self, client: Client, address: str) -> None:
        self.client, self.address = client, address

    async def poll(self) -> float:
        reply = await self.client.ask(self.address)
        if found := _POLL.search(reply.text):
            self.address = html.unescape(found[1])
        return reply.seconds


async def polls_on(device: Client, page: str) -> list[tuple[Request, float]]:
    """Every poll that the page makes, on a connection of its own, and the seconds between."""
    polls: list[tuple[Request, float]] = []
    for address, seconds in _TIMED_POLL.findall((await device.ask(page, htmx=False)).text):
        client = Client(device.port)
        client.cookies.update(device.cookies)
        polls.append((Poller(client, html.unescape(address)).poll, int(seconds)))
    if not polls:
        raise RuntimeError(f"{page} polls nothing")
    return polls


class Phone:
    """Turns the projector to and fro between two slides."""

    def __init__(self, client: Client, lesson: str) -> None:
        self.client, self.lesson, self.turns = client, lesson, 0

    async def turn(self) -> float:
        form = {"to": "opening-1-2" if self.turns % 2 else "tables", "turns": self.turns}
        reply = await self.client.ask(f"/lektion/{self.lesson}/bild", form)
        self.turns += 1
        if f'name="turns" value="{self.turns}"' not in reply.text:
            raise RuntimeError("a slide did not turn")
        return reply.seconds


async def start_lesson(facilitator: Client, **choices: str) -> str:
    """Returns its handle."""
    reply = await facilitator.ask("/lektion", once(same_order="false", **choices))
    return reply.headers["hx-redirect"].rpartition("/")[2]


async def flat_out(taps: list[Request], seconds: float) -> list[float]:
    """Each taps again as soon as it is answered."""
    end, latencies = time.perf_counter() + seconds, []

    async def keep_tapping(tap: Request) -> None:
        while time.perf_counter() < end:
            latencies.append(await tap())

    await asyncio.gather(*map(keep_tapping, taps))
    return latencies
