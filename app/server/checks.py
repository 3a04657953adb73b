"""What is wrong with a site's set-up, in words for its admins."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from app.db.site_events import Event, time_of
from app.db.space import Space, measure_space
from app.db.trusted_time import LEAP_MUST_LAST
from app.i18n import _
from app.settings import unknown_settings
from app.web.quota import Level
from app.web.visit import PageVisit

_BACKUP_IS_OLD_AFTER = timedelta(days=14)


@dataclass(frozen=True)
class Finding:
    heading: str
    advice: str
    urgent: bool = False  # shown on every admin page


@dataclass(frozen=True)
class SiteState:
    space: Space
    backed_up: datetime | None
    findings: list[Finding]


def read_state(visit: PageVisit) -> SiteState:
    with visit.database.read() as session:
        space = measure_space(session.connection())
        backed_up, leapt = (time_of(session, each) for each in (Event.BACKUP, Event.CLOCK_LEAPT))
    findings = [
        *_about_the_clock(visit, leapt),
        *_about_room(visit.quota.level_at(space)),
        *_about_the_network(visit),
        *_about_backups(visit, backed_up),
        *_about_settings(visit),
    ]
    return SiteState(space, backed_up, findings)


def _about_the_clock(visit: PageVisit, leapt: datetime | None) -> Iterator[Finding]:
    if leapt:
        advice = _(
            "Antingen går den fel, eller så har servern varit avstängd länge. Den visar %(now)s."
            " Stämmer det behöver du inte göra något. Annars måste den ställas före %(until)s,"
            " då gamla matcher och klasser börjar tas bort igen."
        )
        now, until = (
            time.astimezone(visit.settings.time_zone)
            for time in (visit.now, leapt + LEAP_MUST_LAST)
        )
        advice %= {"now": f"{now:%Y-%m-%d %H:%M}", "until": f"{until:%Y-%m-%d}"}
        yield Finding(_("Serverns klocka har hoppat framåt"), advice, urgent=True)


def _about_room(level: Level) -> Iterator[Finding]:
    if level is not Level.PLENTY:
        heading = (
            _("Utrymmet börjar ta slut")
            if level is Level.LOW
            else _("Utrymmet är slut, så inga nya spel går att starta")
        )
        advice = _(
            "Frigör plats på disken, höj BEASTANDER_MAX_DATABASE_MB eller sänk"
            " BEASTANDER_RETENTION_DAYS. Klasser finns ändå kvar över sommaren."
        )
        yield Finding(heading, advice, urgent=True)


def _about_the_network(visit: PageVisit) -> Iterator[Finding]:
    if proxy := visit.request.app.state.untrusted_proxies.latest:
        advice = _(
            "Besök kommer via %(proxy)s. Om det är er egen proxy ska adressen stå i"
            " BEASTANDER_TRUSTED_PROXIES. Annars räknas alla bakom den som en enda besökare,"
            " och en skolas felskrivna koder stänger ute de andra."
        )
        heading = _("En proxy är inte betrodd")
        yield Finding(heading, advice % {"proxy": proxy}, urgent=True)
    if visit.reachable_origin is None:
        advice = _("Ange BEASTANDER_BASE_URL, så får surfplattorna rätt adress i QR-koderna.")
        yield Finding(_("Webbplatsen känner inte till sin adress"), advice)
    if not visit.is_https:
        advice = _(
            "Det duger på en egen dator i klassrummet. På internet behövs en proxy med certifikat,"
            " annars kan lösenord och länkar avlyssnas."
        )
        yield Finding(_("Webbplatsen använder inte HTTPS"), advice)


def _about_backups(visit: PageVisit, backed_up: datetime | None) -> Iterator[Finding]:
    advice = _("Kör ”beastander backup” regelbundet, och spara filen på en annan dator.")
    if backed_up is None:
        yield Finding(_("Ingen säkerhetskopia är noterad"), advice)
    elif visit.now - backed_up > _BACKUP_IS_OLD_AFTER:
        yield Finding(_("Den senaste säkerhetskopian är mer än två veckor gammal"), advice)


def _about_settings(visit: PageVisit) -> Iterator[Finding]:
    if names := unknown_settings():
        advice = _("%(names)s gör ingenting. Är namnet felstavat?") % {"names": ", ".join(names)}
        yield Finding(_("En inställning är okänd"), advice)
    if not visit.request.app.state.branding.current.operator:
        advice = _("Fyll i det här nedanför, så står det på sidan om integritet.")
        yield Finding(_("Det står inte vem som ansvarar för webbplatsen"), advice)
