"""The quick round: scenarios to practise on, with no teams or score, and no need of a network."""

from random import Random
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel

from app.db import Database
from app.db.tables.library import ScenarioSet
from app.i18n import current_language
from app.library.contacts import contacts_after_match
from app.library.playable_sets import offered_sets, playable_set
from app.library.revisions import read_revisions
from app.library.scenario import follow_ups_of
from app.library.translated import translations_for_many, translations_of_terms
from app.web.assets import Assets
from app.web.forms import Line, Number
from app.web.visit import Visit

router = APIRouter()

MAX_IN_PAGE = 60  # scenarios; a larger set gives a random selection


class Round(BaseModel):
    """A quick round's state. It is all in the URL, so nothing is stored."""

    set: Line = ""  # its slug
    shuffle: Number | None = None
    played: Number = 0
    no_script: bool = False  # each scenario is then a page of its own


@router.get("/snabbrunda")
def quick_round(visit: Visit, asked: Annotated[Round, Query()]) -> Response:
    sets = _youngest_first(visit.database)
    chosen, deck = _first_playable(
        visit.database, sorted(sets, key=lambda each: each.slug != asked.set)
    )
    shuffle = visit.random.randrange(1_000_000) if asked.shuffle is None else asked.shuffle
    Random(shuffle).shuffle(deck)
    start = asked.played % len(deck) if deck else 0
    dealt = (deck[start:] + deck[:start])[: 1 if asked.no_script else MAX_IN_PAGE]
    with visit.database.read() as session:
        ages = (chosen.min_age, chosen.max_age) if chosen else (None, None)
        contacts = contacts_after_match(session, *ages)
    return visit.render(
        "guide/quick_round.html",
        asked=asked,
        sets=sets,
        chosen=chosen,
        next={"set": chosen and chosen.slug, "shuffle": shuffle, "played": start + 1},
        scenarios=list(read_revisions(visit.database, dealt).items()),
        follow_ups_of=follow_ups_of,
        translations=translations_for_many(visit, dealt, answered=True),
        terms=translations_of_terms(visit),
        contacts=contacts,
    )


@router.get("/snabbrunda.js")
async def quick_round_worker(visit: Visit) -> Response:
    """Serves the service worker here, since one under /static/ could not control this page."""
    assets: Assets = visit.request.app.state.assets
    worker = assets.files["js/quick-round-worker.js"]
    return Response(worker.plain, media_type=worker.media_type)


def _youngest_first(database: Database) -> list[ScenarioSet]:
    """Those in the visitor's language come before the others, and those with no age last."""
    return sorted(
        (offered.details for offered in offered_sets(database)),
        key=lambda each: (
            each.language != current_language(),
            each.min_age is None and each.max_age is None,
            each.min_age or 0,
        ),
    )


def _first_playable(
    database: Database, sets: list[ScenarioSet]
) -> tuple[ScenarioSet | None, list[int]]:
    """The first set that can be played, and the revisions of its non-sensitive scenarios."""
    for details in sets:
        playable = playable_set(database, details.id)
        if playable and (candidates := playable.in_play(sensitive=False)):
            return details, [candidate.revision_id for candidate in candidates]
    return None, []
