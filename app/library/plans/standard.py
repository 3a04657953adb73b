"""The standard steps: for a lesson without a plan, and in place of an exercise that is left out."""

from collections.abc import Sequence

from app.i18n import _, current_language, speaking
from app.library.plans.plan import Plan, Slide, Step
from app.settings import LANGUAGES


def standard_plan(title: str, *, scenarios: Sequence[str] = (), scenario_set: str = "") -> Plan:
    """45 minutes: ground rules, play, talk and closing, in the visitor's language."""
    return Plan(
        language=current_language(),
        title=title,
        goal=_("Eleverna övar på vad de kan säga och göra när någon blir illa behandlad."),
        prepare=(
            _("Läs scenarierna. Välj bort det som ligger nära något som pågår i klassen."),
            _("Dela in klassen i bord med två lag. Bestäm lagen själv."),
        ),
        scenarios=tuple(scenarios),
        scenario_set=scenario_set,
        questions=(
            _("Vad gjorde det svårt att ingripa i dagens scenarier?"),
            _("Vad kan man göra när det första försöket inte hjälper?"),
        ),
        steps=(_ground_rules(), _play(), _talk(), _closing()),
    )


def without_steps(plan: Plan, dropped: Sequence[Step]) -> Plan:
    """The pupils still practise, and the lesson keeps its length, so that no gap shows."""
    exercise = next((step for step in dropped if step.kind == "practice"), None)
    freed = sum(step.minutes for step in dropped) - (exercise.minutes if exercise else 0)
    steps = []
    for step in plan.steps:
        if step is exercise:
            with speaking(plan.language if plan.language in LANGUAGES else current_language()):
                steps.append(_pair_practice(step.minutes))
        elif step.kind == "play" and step not in dropped:
            steps.append(step.model_copy(update={"minutes": step.minutes + freed}))
        elif step not in dropped:
            steps.append(step)
    return plan.model_copy(update={"steps": tuple(steps)})


def _pair_practice(minutes: int) -> Step:
    """It never says what happens, so it touches no topic."""
    first_words = Slide(
        heading=_("Din första mening"),
        picture="strategies/direct",
        points=(
            _("Någon blir illa behandlad, och du ser det."),
            _("Åskådaren: välj ett sätt och säg din mening."),
            _("Berättaren: ”Ingen verkar höra. Det fortsätter.”"),
            _("Åskådaren: försök igen. Byt sedan."),
        ),
    )
    getting_help = Slide(
        heading=_("Hämta hjälp"),
        picture="strategies/cooperate",
        points=(
            _("Åskådaren: be en vuxen att följa med dig."),
            _("Berättaren: ”Den vuxna har bråttom, och frågar om det kan vänta.”"),
            _("Åskådaren: försök igen. Byt sedan."),
        ),
    )
    return Step(
        kind="practice",
        minutes=minutes,
        title=_("Övning: Säg det högt"),
        say=_(
            "Några korta meningar går att använda nästan var som helst. Det är lättare att"
            " säga dem om man har sagt dem förut. Öva i par. En är åskådare och säger sin mening"
            " högt. Den andra är berättare och läser hur det går. Då försöker åskådaren igen. Ni"
            " ska inte hitta på vad som har hänt, och ingen spelar någon av de andra."
        ),
        do=_(
            "Ge ett exempel på varje sätt: ”Sluta, det är inte okej.” ”Kom, vi går.” ”Kan du"
            " hjälpa mig?” ”Jag såg det. Hur mår du?” Dela tiden mellan bilderna, och säg ”byt”"
            " mitt i varje. Den som passar får lyssna."
        ),
        slides=(first_words, getting_help),
    )


def _ground_rules() -> Step:
    rules = Slide(
        heading=_("Så har vi det här"),
        points=(
            _("Vi pratar om scenariot, inte om någon vi känner."),
            _("Ingen behöver berätta om sig själv."),
            _("Alla får passa, utan att säga varför."),
            _("Vi lyssnar klart och skrattar inte åt förslag."),
        ),
    )
    no_secrecy = Slide(
        heading=_("Om någon far illa"),
        picture="help",
        points=(
            _("Du kan alltid prata med mig efteråt."),
            _("Får jag veta att någon far illa kan jag inte hålla det hemligt."),
            _("Då pratar jag med andra vuxna som kan hjälpa."),
        ),
    )
    return Step(
        minutes=7,
        title=_("Våra regler"),
        say=_(
            "I dag övar vi på vad man kan göra när någon annan blir illa behandlad. Det vi läser"
            " kan kännas, så vi har några regler. Om jag får veta att någon far illa kan jag inte"
            " hålla det hemligt. Då pratar jag med andra vuxna som kan hjälpa. Det finns fyra"
            " sätt att ingripa. Välj ett som är tryggt för dig. Det är alltid rätt att hämta en"
            " vuxen."
        ),
        do=_(
            "Läs reglerna högt och fråga om någon regel saknas. Säg att du inte kan hålla det"
            " hemligt om någon far illa. Ge ett exempel på varje sätt att ingripa."
        ),
        slides=(rules, no_secrecy, Slide(heading=_("Fyra sätt att ingripa"), shows="strategies")),
    )


def _play() -> Step:
    return Step(
        kind="play",
        minutes=27,
        title=_("Scenarierna"),
        say=_(
            "Läs högt och välj ett sätt. Säg precis de ord som ni skulle använda. Sedan får ni"
            " höra hur det går, och försöker en gång till. Ingen spelar den som är utsatt."
        ),
        do=_(
            "Första gången: visa en tur, och välj den enklare varianten. Gå sedan runt och lyssna."
            " Fråga: Hur skulle du säga det? Om ingen hinner till 12 vinner laget som leder."
        ),
    )


def _talk() -> Step:
    return Step(
        kind="questions",
        minutes=8,
        title=_("Samtal"),
        say=_(
            "Nu pratar vi om scenarierna, inte om vem som svarade vad. Prata först med den som"
            " sitter bredvid dig."
        ),
        do=_("Ta en fråga i taget. Låt bara dem som vill svara högt."),
    )


def _closing() -> Step:
    return Step(
        kind="closing",
        minutes=3,
        title=_("Avslutning"),
        say=_(
            "Tänk på en mening från i dag som du skulle kunna säga på riktigt. Om något fick dig"
            " att tänka på dig själv eller någon annan kan du prata med mig eller någon av de här."
            " Jag stannar kvar en stund."
        ),
        do=_("Säg vad kuratorn och skolsköterskan heter och var de finns."),
    )
