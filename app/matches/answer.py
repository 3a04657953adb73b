"""The screen that shows the answer. Each of its parts recurs far more often than the whole."""

from collections.abc import Hashable, Mapping

from app import rules
from app.library.revisions import read_revision
from app.matches.log import MatchGame
from app.matches.views import type_views
from app.site import PageVisit
from app.web.parts import Part

_WAYS_ON = (rules.Action.SHOW_RESULT, rules.Action.NEXT_TURN, rules.Action.END)


def answer_stage(
    visit: PageVisit,
    game: MatchGame,
    blanks: Mapping[str, object],
    legal: frozenset[rules.Action],
    notice: str | None,
) -> Part:
    turn, draw = game.state.turn, game.state.draw
    assert draw
    assert draw.answer
    scenario, ticked = read_revision(visit.database, draw.revision), draw.answer.types
    key = game.setup.key_to(scenario)

    def part(name: str, **values: Hashable) -> Part:
        return visit.part(f"matches/answer/{name}.html", {}, lang=game.setup.language, **values)

    parts = {
        "verdict": part(
            "verdict",
            notice=notice,
            right=draw.answer.points > 0,
            partly_right=len(key.mistaken(ticked)) < len(ticked),
            solved=turn.solved,
            creature_defeated=turn.creature_defeated,
        ),
        "types": part("types", scenario=scenario, types=type_views(game), key=key, ticked=ticked),
        "ways": part("ways", scenario=scenario),
        "question": part("question", question=scenario.question),
        "way_on": visit.part(
            "matches/answer/way_on.html",
            blanks,
            way_on=next(action for action in _WAYS_ON if action in legal),
            cards=not game.state.setup.cardless,
        ),
    }
    return Part(visit.part("matches/screens/revealed.html", parts).html, parts["verdict"].heading)
