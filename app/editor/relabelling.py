"""Adding or removing a type of violence or a topic in many scenarios, once an admin confirms."""

from dataclasses import dataclass, field
from typing import Annotated, Literal
from zlib import crc32

from fastapi import Form, Query, Response
from pydantic import Field
from sqlmodel import Session, select

from app.accounts.guard import Admin, admin_router
from app.db.tables.library import Scenario, ScenarioSet
from app.editor.scenario_form import errors_in
from app.editor.scenarios import ScenarioRow, get_or_404, scenario_rows
from app.editor.search import PAGE_SIZE, Search
from app.editor.violence_types import ViolenceTypes
from app.i18n import _
from app.library.in_bulk import save_revisions
from app.library.scenario import ScenarioText
from app.library.topics import split_topics
from app.web.forms import Line, Number
from app.web.visit import PageVisit, Visit

router = admin_router()


class Relabelling(Search):
    """It applies to the `chosen` scenarios, or with none to all that the search finds."""

    chosen: list[Number] = Field(default=[], max_length=PAGE_SIZE)
    edit: Literal["", "accept", "require", "remove_type", "add_topic", "remove_topic"] = ""
    type_key: Line = ""
    topics: Line = Field(default="", max_length=1000)
    confirmed: Line = ""  # the checksum of the summary that the admin saw

    def errors(self, types: ViolenceTypes) -> dict[str, str]:
        if self.edit.endswith("topic"):
            return {} if split_topics(self.topics) else {"topics": _("Skriv ett ämne.")}
        if self.edit and self.type_key not in types.names:
            return {"type_key": _("Välj en våldstyp.")}
        return {}

    def applied_to(self, text: ScenarioText) -> ScenarioText:
        key, topics = self.type_key, split_topics(self.topics)
        required = tuple(each for each in text.required if each != key)
        accepted = tuple(each for each in text.accepted if each != key)
        match self.edit:
            case "accept" if key not in (*text.required, *text.accepted):
                return text.changed(accepted=(*accepted, key))
            case "require" if key not in text.required:
                return text.changed(required=(*required, key), accepted=accepted)
            case "remove_type":
                return text.changed(required=required, accepted=accepted)
            case "add_topic":
                return text.changed(topics=text.topics + _without(topics, text.topics))
            case "remove_topic":
                return text.changed(topics=_without(text.topics, topics))
        return text


def _without(topics: tuple[str, ...], others: tuple[str, ...]) -> tuple[str, ...]:
    unwanted = {topic.casefold() for topic in others}
    return tuple(topic for topic in topics if topic.casefold() not in unwanted)


@dataclass
class Summary:
    """What a relabelling would do."""

    details: ScenarioSet
    types: ViolenceTypes
    rows: list[ScenarioRow]  # all that it applies to
    errors: dict[str, str]
    changed: dict[int, ScenarioText] = field(default_factory=dict)
    skipped: list[tuple[ScenarioRow, str]] = field(default_factory=list)  # with the reason
    no_longer_sensitive: list[ScenarioRow] = field(default_factory=list)
    newly_sensitive: int = 0

    @property
    def revisions(self) -> dict[int, int]:
        return {row.id: row.revision_id for row in self.rows if row.id in self.changed}

    @property
    def checksum(self) -> str:
        return f"{crc32(str(self.revisions).encode()):x}"


def summarise(session: Session, set_id: int, form: Relabelling) -> Summary:
    details, types = get_or_404(session, ScenarioSet, set_id), ViolenceTypes.read(session)
    rows = scenario_rows(session, set_id)
    if form.chosen:
        rows = [row for row in rows if row.id in form.chosen and not row.removed]
    else:
        rows = form.matching(rows, types, details.language)
    summary = Summary(details, types, rows, form.errors(types))
    for row in [] if summary.errors else rows:
        if (text := form.applied_to(row.content)) == row.content:
            continue
        if errors := errors_in(text, types):
            summary.skipped.append((row, " ".join(errors.values())))
            continue
        summary.changed[row.id] = text
        before, after = types.is_sensitive(row.content), types.is_sensitive(text)
        if before and not after:
            summary.no_longer_sensitive.append(row)
        summary.newly_sensitive += after and not before
    return summary


@router.get("/set/{set_id}/andra-flera")
def relabel_form(visit: Visit, set_id: Number, form: Annotated[Relabelling, Query()]) -> Response:
    return _show(visit, set_id, form)


@router.post("/set/{set_id}/andra-flera")
def relabel(
    visit: Visit, admin: Admin, set_id: Number, form: Annotated[Relabelling, Form()]
) -> Response:
    with visit.database.read() as session:  # a read, so that thousands of texts block no writer
        summary = summarise(session, set_id, form)
    current = select(Scenario.id, Scenario.revision_id).filter_by(set_id=set_id, removed=False)
    with visit.database.write() as session:
        as_seen = summary.revisions.items() <= dict(session.exec(current).all()).items()
        if as_seen and summary.changed and form.confirmed == summary.checksum:
            save_revisions(session, summary.changed, admin.email, visit.now)
            count = len(summary.changed)
            return visit.redirect("edit_set", set_id=set_id, done="relabelled", count=count)
    return _show(visit, set_id, form, stale=True)


def _show(visit: PageVisit, set_id: int, form: Relabelling, *, stale: bool = False) -> Response:
    with visit.database.read() as session:
        summary = summarise(session, set_id, form)
    return visit.render(
        "editor/relabel.html",
        409 if stale else 200,
        set=summary.details,
        form=form,
        summary=summary,
        stale=stale,
        topics=sorted({topic.casefold() for row in summary.rows for topic in row.content.topics}),
    )
