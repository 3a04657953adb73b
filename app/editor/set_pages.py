"""The list of sets, and a set's page: its scenarios, the advice on it, and its buttons."""

from typing import Annotated

from fastapi import Form, Query, Response
from sqlalchemy import false, func
from sqlmodel import col, select

from app.accounts.guard import Admin, admin_router
from app.db import Database
from app.db.cache import Cache
from app.db.tables.library import Scenario, ScenarioSet
from app.editor.advice import Advice, Kind, best_fixed_answer, set_advice, set_scenarios_advice
from app.editor.scenarios import ScenarioRow, get_or_404, scenario_rows
from app.editor.search import Search
from app.editor.sets import Change, add_copy, change_set, open_sets_besides
from app.editor.translation_pages import count_outdated
from app.editor.violence_types import ViolenceTypes
from app.i18n import current_language
from app.library.playable_sets import offered_sets
from app.library.scenario import ScenarioText
from app.library.sets import all_sets
from app.library.topics import read_topics
from app.library.translations import translations_in_set
from app.web.forms import Number
from app.web.visit import Visit

router = admin_router()


@router.get("/set")
def list_sets(visit: Visit) -> Response:
    kept = select(func.count()).where(
        Scenario.set_id == ScenarioSet.id, col(Scenario.removed) == false()
    )
    with visit.database.read() as session:
        sets = all_sets(session)
        counts = dict(session.exec(select(ScenarioSet.id, kept.scalar_subquery())).all())
        new_topics = sum(topic.unconfirmed for topic in read_topics(session).all)
    playable = [offered.details.id for offered in offered_sets(visit.database)]
    return visit.render(
        "editor/sets.html", sets=sets, counts=counts, playable=playable, new_topics=new_topics
    )


@router.get("/set/{set_id}")
def edit_set(visit: Visit, set_id: Number, search: Annotated[Search, Query()]) -> Response:
    with visit.database.read() as session:
        details = get_or_404(session, ScenarioSet, set_id)
        items, types = scenario_rows(session, set_id), ViolenceTypes.read(session)
        other_sets = open_sets_besides(session, set_id)
        translations = translations_in_set(session, set_id)
    kept = [item for item in items if not item.removed]
    texts = [item.content for item in kept]
    hits = search.page_of(search.matching(items, types, details.language))
    return visit.render(
        "editor/set.html",
        set=details,
        other_sets=other_sets,
        search=search,
        hits=hits,
        types=types,
        count=len(kept),
        outdated=count_outdated(kept, translations).total(),
        removed=len(items) - len(kept),
        sensitive=sum(map(types.is_sensitive, texts)),
        out_of_play=sum(map(types.is_out_of_play, texts)),
        old_names=sum(bool(types.old_names_in(text, details.language)) for text in texts),
        unreviewed=sum(not item.reviewed for item in kept),
        numbers={item.id: number for number, item in enumerate(kept, start=1)},
        topics=sorted({topic.casefold() for text in texts for topic in text.topics}),
        advice=_advice_on_set(visit.database, details, texts, types),
        fixed_answer=best_fixed_answer(texts, (k.key for k in types.all if not k.retired)),
        row_advice=_advice_on_rows(details, kept, hits.items),
    )


@router.post("/set/{set_id}")
def change_set_status(visit: Visit, set_id: Number, change: Annotated[Change, Form()]) -> Response:
    with visit.database.write() as session:
        change_set(session, get_or_404(session, ScenarioSet, set_id), change)
    return visit.redirect("edit_set", set_id=set_id, done=change)


@router.post("/set/{set_id}/kopiera")
def copy_set(visit: Visit, admin: Admin, set_id: Number) -> Response:
    with visit.database.write() as session:
        copy = add_copy(session, get_or_404(session, ScenarioSet, set_id), admin.email, visit.now)
    return visit.redirect("edit_set", set_id=copy.id, done="set_copied")


_MOST_TO_COMPARE = 200
_set_advice = Cache[tuple[int, int | None, str], list[Advice]](200)


def _advice_on_rows(
    details: ScenarioSet, kept: list[ScenarioRow], shown: list[ScenarioRow]
) -> dict[int, list[Advice]]:
    """In a large set, near-duplicates are looked for within the page only.

    Missing parts are left out, since a plain spreadsheet would get them on every row.
    """
    items = kept if len(kept) <= _MOST_TO_COMPARE else shown
    found = set_scenarios_advice({item.id: item.content for item in items}, details.min_age)
    return {
        scenario_id: [each for each in advice if each.kind is not Kind.MISSING_PARTS]
        for scenario_id, advice in found.items()
    }


def _advice_on_set(
    database: Database, details: ScenarioSet, texts: list[ScenarioText], types: ViolenceTypes
) -> list[Advice]:
    """Cached under all that it depends on, so that paging does not work it out again."""
    stored_types = tuple(kind.model_dump_json() for kind in types.all)
    key = (hash((*texts, stored_types, types.sensitivity)), details.min_age, current_language())
    advice = _set_advice.get(database, key)
    if advice is None:
        advice = set_advice(texts, types, details.min_age)
        _set_advice.put(database, key, advice)
    return advice
