"""A set's page: its scenarios, the advice on it, and its buttons."""

from typing import Annotated

from fastapi import Form, Query, Response

from app.accounts.guard import Admin, admin_router
from app.db.tables.library import ScenarioSet
from app.editor import advising
from app.editor.contents import Marks, contents
from app.editor.finding import find
from app.editor.search import Search
from app.editor.sets import Change, add_copy, change_set, open_sets_besides
from app.web.forms import Number
from app.web.visit import Visit

router = admin_router()


@router.get("/set/{set_id}")
def edit_set(visit: Visit, set_id: Number, search: Annotated[Search, Query()]) -> Response:
    with visit.database.read() as session:
        details = find(session, ScenarioSet, set_id)
        items, marks = contents(session, set_id), Marks.read(session)
        other_sets = open_sets_besides(session, set_id)
    kept = [item for item in items if not item.removed]
    texts = [item.content for item in kept]
    hits = search.among(items, marks)
    return visit.render(
        "editor/set.html",
        set=details,
        other_sets=other_sets,
        search=search,
        hits=hits,
        marks=marks,
        count=len(kept),
        removed=len(items) - len(kept),
        sensitive=sum(map(marks.is_sensitive, texts)),
        out_of_play=sum(map(marks.is_out_of_play, texts)),
        topics=sorted({topic.casefold() for text in texts for topic in text.topics}),
        advice=advising.on_set(visit.database, details, texts, marks),
        row_advice=advising.on_rows(details, kept, hits.items),
    )


@router.post("/set/{set_id}")
def change_set_status(visit: Visit, set_id: Number, change: Annotated[Change, Form()]) -> Response:
    with visit.database.write() as session:
        change_set(session, find(session, ScenarioSet, set_id), change)
    return visit.redirect("edit_set", set_id=set_id, done=change)


@router.post("/set/{set_id}/kopiera")
def copy_set(visit: Visit, admin: Admin, set_id: Number) -> Response:
    with visit.database.write() as session:
        copy = add_copy(session, find(session, ScenarioSet, set_id), admin.email, visit.now)
    return visit.redirect("edit_set", set_id=copy.id, done="set_copied")
