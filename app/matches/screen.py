"""The screen that a match is on: one template for each phase of a turn, and one for the result."""

from collections import deque
from typing import NamedTuple

from fastapi import Response

from app import rules
from app.db.tables.library import Place, ScenarioSet
from app.i18n import _
from app.library.contacts import contacts_after_match
from app.library.places import place_of
from app.library.revisions import read_revision, read_revisions
from app.library.scenario import ScenarioText, follow_ups_of
from app.library.translated import translations_for, translations_of_terms
from app.matches.board.screen import board_view, challenge_view, note_taught
from app.matches.dealing import scenarios_to_look_back_on, with_deck_as_of_now
from app.matches.log import MatchGame
from app.matches.views import team_views, type_views
from app.play.lesson import LessonStatus, lesson_status
from app.rules import Reason, Strategy
from app.rules.board.moves import Play
from app.rules.deck import next_draw
from app.web.visit import PageVisit

Context = dict[str, object]

# Of those that were tried equally seldom, the safest is suggested first.
_SAFEST_FIRST = (Strategy.COOPERATE, Strategy.AFTERWARDS, Strategy.DISTRACT, Strategy.DIRECT)


class WhyNot(NamedTuple):
    """Why each of the toolbar's buttons is disabled, if it is."""

    undo: str | None
    switch: str | None
    correct: str | None
    end: str | None


def show_screen(
    visit: PageVisit,
    game: MatchGame,
    question: str | None = None,
    status: int = 200,
    chosen: Play | None = None,
    lesson: LessonStatus | None = None,
    **extra: object,
) -> Response:
    """`question` names a screen to show in place of the turn's own. `chosen` is for the board."""
    if game.setup.in_lesson:
        lesson = lesson or lesson_status(visit, game.token)
    limit = lesson.time_limit if lesson else rules.TimeLimit.NONE
    match = limit.applied_to(game.state)
    all_skipped = match.skipped.issuperset(match.setup.deck)  # a lesson may have more by now
    legal = rules.legal_actions(with_deck_as_of_now(visit, game) if all_skipped else game.state)
    if time_is_up := limit is not rules.TimeLimit.NONE:
        legal = frozenset(action for action in legal if limit.allows(game.state, action))
    context: Context = {
        "game": game,
        "match": match,
        "teams": team_views(game),
        "legal": legal,
        "why_not": _why_not(match, legal),
        "goal": rules.WINNING_SCORE,
        "lang": game.setup.language,
        "time_is_up": time_is_up,
        "address": visit.url("tap", token=game.token),
        "lesson_bar": lesson.bar(visit, game.token) if lesson and not visit.is_htmx else "",
        "notice": None,
        "ticked": (),
        "challenge": None,
        "next_place": _next_place(visit, match),
    }
    context |= extra | (_result(visit, game) if match.over else _turn(visit, game))
    screen = "result" if match.over else question or match.turn.phase
    if match.board and screen in (rules.Phase.CHOOSING, "swap"):
        context["board"] = board_view(visit, game, legal, chosen, swapping=screen == "swap")
        return note_taught(
            visit, game, visit.render("matches/screens/board.html", status, **context)
        )
    if visit.request.method == "POST":  # only in reply to the move, and not at each reload
        context["challenge"] = challenge_view(game)
    return visit.render(f"matches/screens/{screen}.html", status, **context)


def _next_place(visit: PageVisit, match: rules.Match) -> Place | None:
    """For fetching its picture ahead. On the board it depends on which card is challenged."""
    draws_next = rules.Phase.REVEALED if match.setup.cardless else None
    if match.board or match.turn.phase not in (rules.Phase.CHOOSING, draws_next):
        return None
    if (upcoming := next_draw(match)) is None:
        return None
    _index, revision = upcoming
    scenario = read_revisions(visit.database, [revision]).get(revision)  # an own one may be gone
    return place_of(visit.database, scenario.place) if scenario else None


def _why_not(match: rules.Match, legal: frozenset[rules.Action]) -> WhyNot:
    def reason_against(tool: rules.Action) -> str | None:
        if tool in legal or match.over:
            return None
        reason = rules.refusal(match, tool)
        return explain(reason) if reason else _("Tiden är slut.")

    return WhyNot(
        reason_against(rules.Action.UNDO),
        # The board does not offer it.
        None if match.board else reason_against(rules.Action.SWITCH_TEAM),
        reason_against(rules.Action.CORRECT),
        reason_against(rules.Action.END),
    )


def _turn(visit: PageVisit, game: MatchGame) -> Context:
    """The turn's template context. It holds no part of the answer until the team has answered."""
    draw = game.state.draw
    if draw is None:
        return {}
    scenario = read_revision(visit.database, draw.revision)
    types = type_views(game)
    context: Context = {
        "title": scenario.title,
        "text": scenario.text,
        "place": place_of(visit.database, scenario.place),
        "follow_ups": follow_ups_of(scenario),
        "types": types,
        "describes_types": not any(each.answer for each in game.state.draws),
    }
    revealed = game.state.turn.phase is rules.Phase.REVEALED
    context["translations"] = translations_for(
        visit,
        draw.revision,
        game.setup.types,
        answered=revealed,
        dealt=game.state.turn.phase is rules.Phase.JUDGING,
    )
    if draw.answer:
        context["ticked"] = draw.answer.types
    if draw.answer and revealed:
        key = game.setup.key_to(scenario)
        mistaken, accepted = key.mistaken(draw.answer.types), {*key.accepted} - {*draw.answer.types}
        context |= {"scenario": scenario, "key": key, "examples": _examples(game.state, scenario)}
        context["mistaken"] = tuple(kind.name for kind in types if kind.key in mistaken)
        context["accepted"] = tuple(kind.name for kind in types if kind.key in accepted)
    return context


def _examples(match: rules.Match, scenario: ScenarioText) -> list[Strategy]:
    """The strategy that the team tried, and the one that it has tried least."""
    tried = rules.strategies_tried(match, match.turn.team)
    # Rotate, so that a table which never names its strategy still sees an example of each.
    in_turn = deque(_SAFEST_FIRST)
    in_turn.rotate(-len(match.draws) + 1)
    return sorted(
        in_turn,
        key=lambda each: (each is not match.turn.tried, tried[each], not getattr(scenario, each)),
    )[:2]


def _result(visit: PageVisit, game: MatchGame) -> Context:
    match = game.state
    with visit.database.read() as session:
        played = session.get(ScenarioSet, game.setup.choice.set_id)
        ages = (played.min_age, played.max_age) if played else (None, None)
        contacts = contacts_after_match(session, *ages)
    tried = rules.strategies_tried(match)
    return {
        "contacts": contacts,
        "translations": translations_of_terms(visit),
        "tried": tried,
        "to_try": min(_SAFEST_FIRST, key=lambda each: tried[each]),
        "points": {team: rules.points_by_source(match, team) for team in rules.Team},
        "met": scenarios_to_look_back_on(visit, game).values(),
    }


def explain(reason: Reason) -> str:
    return {
        Reason.MATCH_OVER: _("Matchen är redan slut."),
        Reason.TOO_MANY_MOVES: _("Matchen har blivit mycket lång. Avsluta den och starta en ny."),
        Reason.SCENARIO_UNFINISHED: _("Gör klart scenariot först."),
        Reason.OUT_OF_ORDER: _("Det går inte att göra just nu."),
        Reason.CREATURE_DEFEATED: _("Ett lag kan bara besegra en varelse per spelrunda."),
        Reason.NO_CARDS: _("I den här matchen ger bara scenarierna poäng."),
        Reason.DECK_EMPTY: _("Det finns inga fler scenarier att dra."),
        Reason.ALREADY_ANSWERED: _("Scenariot är redan besvarat och går inte att byta."),
        Reason.NOTHING_TO_UNDO: _("Det finns inget att ångra."),
        Reason.BELOW_ZERO: _("Ett lag kan inte ha mindre än 0 poäng."),
        Reason.MATCH_DECIDED: _("Matchen är avgjord. Tryck på ”Visa resultatet”."),
        Reason.STRATEGY_NEEDED: _("Välj symbolen som ni utmanade."),
        Reason.EMPTY_ANSWER: _("Vilket våld såg ni? Kryssa i minst en ruta."),
        Reason.EFFECT_TOO_LATE: _("Ett effektkort spelas först i spelrundan, och bara ett."),
        Reason.CANNOT_GO_THERE: _("Kortet går inte att spela så."),
        Reason.TURNS_ARE_KEPT: _("På skärmen lägger varje lag sina egna kort."),
        Reason.SWAP_OR_KEEP: _("Kortpoolen är full. Vill ni byta ett kort?"),
    }[reason]
