"""The one editor, for a teacher's plan and for the site's.

Every button sends the whole form, and stores it before it does anything else, so no detour loses
what was typed.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass

from fastapi import Response
from sqlmodel import Session

from app.classroom.classes.own_scenarios import OwnScenario
from app.db.tables.plans import StoredPlan
from app.i18n import _, language_of
from app.library.plans.plan import Plan
from app.library.playable_sets import Candidate, offered_sets
from app.library.revisions import read_revisions
from app.library.topics import read_topics
from app.plans.changes import apply_action
from app.plans.checks import check_plan
from app.plans.form import PlanForm
from app.plans.scenarios import published_by_name, still_playable
from app.settings import LANGUAGES
from app.web.merging import checksums, merge
from app.web.visit import PageVisit


@dataclass
class Editing(ABC):
    """A plan that the visitor may change. What differs between a teacher and an admin."""

    visit: PageVisit
    stored: StoredPlan
    plan: Plan

    @abstractmethod
    def address(self, page: str, **query: object) -> str:
        """Of its "editor", its "picker", the form for "writing" a scenario, or when "done"."""

    @abstractmethod
    def store(self, session: Session, plan: Plan, *, done: bool) -> None: ...

    def may_show(self, candidate: Candidate) -> bool:
        return True

    def own_scenarios(self) -> dict[int, OwnScenario]:
        return {}


Opener = Callable[[Session], Editing]


def show_editor(
    editing: Editing,
    typed: Plan | None = None,
    errors: Mapping[str, str] | None = None,
    status: int = 200,
    open_step: int | None = None,
) -> Response:
    plan, database = typed or editing.plan, editing.visit.database
    published = published_by_name(database, plan.scenarios)
    playable = still_playable(plan, published)
    shown = {
        name: published[name] for name in playable if editing.may_show(published[name].candidate)
    }
    return editing.visit.render(
        "plans/editor.html",
        status,
        editing=editing,
        plan=plan,
        based_on=checksums(dict(editing.plan)),
        errors=errors or {},
        open_step=open_step,
        published=published,
        shown=shown,
        texts=read_revisions(database, (each.candidate.revision_id for each in published.values())),
        sets=[offered.details for offered in offered_sets(database)],
        languages={code: language_of(code).own_name for code in (*LANGUAGES, plan.language)},
    )


def take_editor_form(
    visit: PageVisit, form: PlanForm, writing: AbstractContextManager[Session], open_plan: Opener
) -> Response:
    verb, _space, target = form.action.partition(" ")
    if verb == "remove-lost":
        form.scenario = list(published_by_name(visit.database, form.scenario))
    with writing as session:
        editing, topics = open_plan(session), read_topics(session)
        typed = form.typed_over(editing.plan)
        # Before the merge, since a button names its step by its position on this page.
        changed = apply_action(typed, form.action)
        merged = merge(form.based_on, dict(changed.plan), dict(editing.plan))
        plan = Plan(**merged.values)
        if errors := _clashes(merged.clashes) or check_plan(plan, topics):
            # The page is shown again as it was sent, so errors must refer to its positions.
            typed = Plan(**merge(form.based_on, dict(typed), dict(editing.plan)).values)
            errors = errors if merged.clashes else check_plan(typed, topics) or errors
        else:
            editing.store(session, plan, done=verb == "save")
    if errors:
        return show_editor(editing, typed, errors, 409 if merged.clashes else 422)
    if verb == "save":
        return visit.redirect_to(editing.address("done"))
    if verb == "write":
        return visit.redirect_to(editing.address("writing", nummer=target or None))
    if verb == "pick":
        return visit.redirect_to(editing.address("picker", byt=target or None))
    return visit.redirect_to(f"{editing.address('editor', steg=changed.step)}#{changed.anchor}")


def _clashes(fields: list[str]) -> dict[str, str]:
    if not fields:
        return {}
    parts = {
        "steps": _("stegen"),
        "scenarios": _("scenarierna"),
        "title": _("rubriken"),
        "goal": _("målet"),
        "questions": _("frågorna"),
    }
    named = dict.fromkeys(parts.get(field, _("något under ”Mer om planen”")) for field in fields)
    message = _(
        "Någon annan har ändrat %(parts)s sedan du öppnade planen. Det du skrev står kvar här, "
        "men är inte sparat. Tryck igen om ditt ska gälla."
    )
    return {"clash": message % {"parts": ", ".join(named)}}
