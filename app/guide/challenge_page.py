"""The calculator "Får vi utmana?". The whole form is in the URL, and nothing is stored."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel

from app.i18n import _
from app.matches.log import MATCHES, MatchGame
from app.matches.views import team_views
from app.movelog import NoSuchGameError
from app.rules import Strategy
from app.rules.challenge import Bonus, Challenge
from app.web.forms import Line
from app.web.visit import PageVisit, Visit

router = APIRouter()

_NUMBERS = ("own", "against", "creature_bonus", "character_bonus", "effect_bonus")


class ChallengeForm(BaseModel):
    """The numbers are text, so that a mistyped one can be shown again."""

    match: Line = ""
    own: Line = ""
    against: Line = ""
    symbol: Strategy | Literal["none"] | None = None
    creature_bonus: Line = "0"
    creature_symbol: Strategy | None = None
    character_bonus: Line = "0"
    character_symbol: Strategy | None = None
    effect_bonus: Line = "0"

    @property
    def mistyped(self) -> list[str]:
        return [name for name in _NUMBERS if _number(getattr(self, name) or "0") is None]

    def challenge(self, *, easier: bool) -> Challenge | None:
        own, against = _number(self.own), _number(self.against)
        if own is None or against is None or self.mistyped:
            return None
        return Challenge(
            own=own,
            against=against,
            symbol=self.symbol if isinstance(self.symbol, Strategy) else None,
            creature_bonus=_bonus(self.creature_bonus, self.creature_symbol),
            character_bonus=_bonus(self.character_bonus, self.character_symbol),
            effect_bonus=Bonus(n) if (n := _number(self.effect_bonus)) else None,
            easier=easier,
        )


@router.get("/regler/utmana")
def may_we_challenge(visit: Visit, form: Annotated[ChallengeForm, Query()]) -> Response:
    game = _match(visit, form.match)
    team = team_views(game)[game.state.turn.team] if game else None
    if team and team.character and "character_bonus" not in visit.request.query_params:
        form.character_bonus = str(team.character.bonus)
        form.character_symbol = team.character.strategy
    easier = bool(game and game.setup.play.easier)
    challenge = form.challenge(easier=easier)
    return visit.render(
        "guide/challenge_verdict.html" if visit.is_htmx else "guide/challenge.html",
        form=form,
        team=team,
        easier=easier,
        challenge=challenge,
        question=_open_question(form, challenge),
    )


def _open_question(form: ChallengeForm, challenge: Challenge | None) -> str | None:
    """What must be asked before the verdict, so that a forgotten symbol does not cost a bonus."""
    if form.mistyped:
        return _("Skriv bara hela tal, från 0 till 99.")
    if challenge is None:
        return _("Fyll i de två siffror som ligger mot varandra.")
    if challenge.is_allowed:
        return None
    if _number(form.creature_bonus) and not (form.creature_symbol or challenge.easier):
        return _("Vilken symbol har varelsens bonus?")
    if _number(form.character_bonus) and not form.character_symbol:
        return _("Vilken symbol har karaktärens bonus?")
    if form.symbol is None and (challenge.creature_bonus or challenge.character_bonus):
        return _("Vilken symbol finns på sidan ni utmanar?")
    return None


def _match(visit: PageVisit, token: str) -> MatchGame | None:
    try:
        return MATCHES.load(visit.database, token)
    except NoSuchGameError:
        return None


def _number(text: str) -> int | None:
    digits = text.removeprefix("+")
    return int(digits) if digits.isdecimal() and len(digits) <= 2 else None


def _bonus(text: str, symbol: Strategy | None) -> Bonus | None:
    amount = _number(text)
    return Bonus(amount, symbol) if amount and symbol else None
