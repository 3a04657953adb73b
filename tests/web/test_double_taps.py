"""Every button is pressed twice at once, and again when the next screen has come. It acts once."""

import json
from itertools import count

import pytest
from sqlmodel import func, select

from app.db.tables.classroom import Lesson, LessonTable, SchoolClass
from app.db.tables.inbox import Message
from app.db.tables.library import Revision, ScenarioSet
from app.db.tables.movelog import GameRow, MoveRow
from app.db.tables.plans import StoredPlan
from app.ishav.log import GAMES
from tests.helpers.browser import HOLD_SHIELD, LANDSCAPE, PHONE, PORTRAIT
from tests.helpers.engines import Chromium, WebKit
from tests.helpers.library import add_set, scenario
from tests.helpers.plans import add_plan
from tests.helpers.visitor import words
from tests.imports.pages import upload
from tests.ishav.tables import animal, seated

pytestmark = pytest.mark.browser
SIZES = pytest.mark.parametrize("size", [LANDSCAPE, PORTRAIT, PHONE], ids=["wide", "tall", "phone"])
ONE_AT_A_TIME = (
    GameRow,
    MoveRow,
    Lesson,
    LessonTable,
    SchoolClass,
    ScenarioSet,
    Revision,
    StoredPlan,
)
SHEET = "titel;scenario;våldstyper\nMössan;Någon kastar en elevs mössa i snön.;Materiellt\n"

# A kind of page is the way to it: addresses to open, and labels to tick, press or follow.
# The steps in English are in `arrive`, and "click" is done last, in the browser.
MATCH = ("/", "Starta match")
BOARD = ("/", "På skärmen", "Starta match")
CARD_CHOSEN = (*BOARD, "click .playing .pick[name]")
NAMING = (*MATCH, "Dra scenario", "Lyckades")
MEETING = ("deal", "Visa mina kort", "Lägg Djur 9", "Visa mina kort", "Lägg Djur 4")
LESSON = ("/lektion", "Starta en lektion")
CLASS = ("/klass", "Klassens namn", "Skapa klass")
PLAN = "/lektionsplaner/provplan"
PAGES = {
    "tables": [
        (*MATCH, "/"),
        (*MATCH, "Vi besegrade en varelse"),
        (*MATCH, "Dra scenario"),
        (*NAMING, "click [value=physical]"),
        (*NAMING, "Fysiskt", "Svara"),
        (*MATCH, "Avsluta matchen"),
        (*MATCH, "Matchens historik"),
        (*MATCH, "Dra scenario", "Flagga scenariot"),
        BOARD,
        CARD_CHOSEN,
        (*LESSON, "join"),
        ("/ishavsspelet",),
        ("deal",),
        ("deal", "click main .primary"),
        MEETING,
        (*MEETING, "5", "6"),
        ("/regler/utmana",),
        ("/snabbrunda",),
        ("/utseende",),
    ],
    "teachers": [
        ("/lektion",),
        (*LESSON, "seat"),
        (*LESSON, "seat", "Hantera bord 1"),
        (*LESSON, "seat", "Avsluta lektionen"),
        (*LESSON, "seat", "projector"),
        ("/klass",),
        CLASS,
        ("/scenarier/provet",),
        ("/support",),
    ],
    "planners": [
        (PLAN,),
        (PLAN, "Gör en egen kopia"),
        (PLAN, "Gör en egen kopia", "Spara"),
        (*CLASS, "Skriv ett eget scenario"),
        (*LESSON, "seat", "Avsluta lektionen", "Prata om lektionen"),
        ("/vikarie",),
    ],
    "admins": [
        ("/admin/set",),
        ("own set",),
        ("/admin/set/nytt",),
        ("/admin/planer",),
        ("/admin/importera",),
        ("/admin/administratorer",),
        ("/admin/webbplats",),
    ],
    "editors": [
        ("own set", "Knuffen 1"),
        ("own set", "Översättningar"),
        ("upload",),
        ("message", "/admin/inkorg"),
        ("/admin/delar/hjalp/bris",),
        ("/admin/drift",),
    ],
}

# Counts the taps, and notes any control that they press other than the one aimed at. The press
# that comes before the reply is a script's, since Chromium can lose a touch to a page that leaves.
SPY = """addEventListener("click", ({ target, isTrusted }) => {
    if (!isTrusted) return;
    const control = target.closest("a, button, label, summary, input");
    if (control && control !== window.aimedAt) sessionStorage.stray = control.outerHTML;
    if (++sessionStorage.taps > 1) return;
    window.pressing = setTimeout(() => (aimedAt.click(), (window.pressing = null)), 10);
}, true),
addEventListener("submit", (event) => (window.leaving ||= !event.defaultPrevented)),
addEventListener("beforeunload", () => void (window.leaving = true))"""

# The kind and the middle of the first button that is not of a kind in `done`. One in a closed
# menu is reached by opening the menu. Buttons that differ only in a number are of one kind, and
# so are those that each plan or card in a list has.
AIM = """((selector, done) => {
    document.querySelector(".tap-shield")?.remove();
    Object.assign(sessionStorage, { taps: 0, stray: "" });
    for (const button of document.querySelectorAll(selector)) {
        const { name, value, textContent } = button;
        const inList = button.matches(".as-link, .pick") && button.classList[0];
        const kind = (inList || (name ? `${name}=${value}` : textContent.trim()))
            .replace(/\\d+/g, "1");
        if (done.includes(kind) || button.disabled) continue;
        const folds = [...document.querySelectorAll("details:not([open])")]
            .filter((fold) => fold.contains(button));
        folds.forEach((fold) => (fold.open = true));
        document.getAnimations().forEach((animation) => animation.cancel());
        button.scrollIntoView({ block: "center", behavior: "instant" });
        const { x, y, width, height } = button.getBoundingClientRect();
        const middle = [Math.round(x + width / 2), Math.round(y + height / 2)];
        window.aimedAt = button;
        if (button.contains(document.elementFromPoint(...middle))) return [kind, ...middle];
        folds.forEach((fold) => (fold.open = false));
    }
    return null;
})"""
SETTLED = """!window.pressing && !window.leaving
    && !document.querySelector(".htmx-request:not([data-background])")"""


def use_page(visitor, step):
    if step.startswith("click "):
        return visitor
    if step.startswith("/"):
        return visitor.open(step)
    if step in map(words, visitor.page.select("label")):
        is_text = visitor.field(step)["type"] == "text"
        return visitor.fill(step, "5A") if is_text else visitor.tick(step)
    return visitor.press(step) if step in visitor.buttons else visitor.follow(step)


@pytest.fixture
def arrive(database, clock, new_visitor, new_admin):
    """Takes a new device to a kind of page, in a game or a lesson of its own."""
    add_set(database, [scenario(number) for number in (1, 2, 3)])
    add_plan(database, scenarios=("provet/s1", "provet/s2"))
    numbers = count()

    def take(visitor, step):
        if step == "own set":
            made = add_set(database, [scenario()], f"Eget{next(numbers)}", published=False)
            return visitor.open(f"/admin/set/{made}")
        if step == "upload":
            return upload(visitor, SHEET.encode(), f"fil{next(numbers)}.csv")
        if step == "message":
            with database.write() as session:
                fields = dict.fromkeys(("name", "email", "text", "consented_to"), "Hej")
                session.add(Message(**fields, received_at=clock()))
            return visitor
        if step == "deal":
            setup = seated([animal(9)], [animal(4), animal(3)], cards={0: ["kompassen"]})
            with database.write_concurrently() as connection:
                token = GAMES.start(connection, setup, clock()).token
            return visitor.open(f"/ishavsspelet/spel/{token}")
        if step in ("join", "seat"):
            code = visitor.page.select_one("[data-lesson-code]")["data-lesson-code"]
            table = new_visitor(f"/ga-med?kod={code}").press("Gå med", "Starta match")
            return table if step == "join" else visitor.reload()
        if step == "projector":
            return visitor.open(visitor.page.select_one("a[target]")["href"])
        return use_page(visitor, step)

    def arrive(steps, as_admin=False):
        visitor = new_admin() if as_admin else new_visitor(page=None)
        for step in steps:
            visitor = take(visitor, step)
        assert visitor.status == 200, steps
        return visitor

    return arrive


def become(page, visitor, address):
    jar = visitor.http.cookies.jar
    page.context.clear_cookies()
    page.context.add_cookies([{"name": c.name, "value": c.value, "url": address} for c in jar])


def open_page(browser, visitor, steps):
    browser.open(visitor.response.url.raw_path.decode())
    if steps[-1].startswith("click "):
        browser.run(f"document.querySelector({steps[-1].removeprefix('click ')!r}).click()")
        browser.wait_for(SETTLED)


def count_rows(database):
    with database.read() as session:
        return [session.exec(select(func.count()).select_from(t)).one() for t in ONE_AT_A_TIME]


def tap_next_button(browser, database, selector, done):
    """Adds its kind to `done`, and returns what went wrong. None if no button is left."""
    aim = browser.run(f"{AIM}({selector!r}, {json.dumps(done)})")
    if aim is None:
        return None
    kind, *spot = aim
    done.append(kind)
    before = count_rows(database)
    for taps in (1, 2):
        browser.tap_at(*spot)
        [stray] = browser.wait_for(
            f"sessionStorage.taps >= {taps} && {SETTLED} && [sessionStorage.stray]"
        )
    added = zip(ONE_AT_A_TIME, before, count_rows(database), strict=True)
    errors = [f"{kind} stored two of {row.__name__}" for row, old, new in added if new > old + 1]
    return errors + ([f"{kind} also pressed {stray}"] if stray else [])


@SIZES
@pytest.mark.parametrize("users", PAGES)
def test_every_button_acts_once(address, new_tablet, arrive, database, users, size):
    page = new_tablet(address, size)
    page.add_init_script(f"{HOLD_SHIELD}; {SPY}")
    page.on("dialog", lambda leaving: leaving.accept())
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    browser, done, errors = Chromium(page), [], []
    for steps in PAGES[users]:
        visitor, found = None, []
        while found is not None:
            errors += found
            if posts or not visitor:
                visitor = arrive(steps, as_admin=users in ("admins", "editors"))
                become(page, visitor, address)
            open_page(browser, visitor, steps)
            posts.clear()
            found = tap_next_button(browser, database, "#screen button, #call", done)
    assert len(done) >= len(PAGES[users])
    assert errors == []


def test_every_button_on_the_board_acts_once_in_webkit(address, webkit, arrive, database):
    browser, done, errors = WebKit(webkit, address), [], []
    for steps in (BOARD, CARD_CHOSEN):
        found = []
        while found is not None:
            errors += found
            open_page(browser, arrive(steps), steps)
            browser.run(f"void ({HOLD_SHIELD}, {SPY})")
            found = tap_next_button(browser, database, "main button", done)
    assert {"pick", "action=next"} < set(done)
    assert errors == []
