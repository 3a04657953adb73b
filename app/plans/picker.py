"""Finding a scenario to add to a plan, or to put in another's place."""

from contextlib import AbstractContextManager

from fastapi import Response
from pydantic import BaseModel
from sqlmodel import Session

from app.db import Database
from app.i18n import _
from app.library.plans.names import names_of
from app.library.plans.plan import Plan
from app.library.playable_sets import Candidate, PlayableSet, offered_sets, playable_sets
from app.library.revisions import read_revisions
from app.library.search import LONGEST_SEARCH, search_scenarios
from app.library.topics import read_topics
from app.plans.changes import with_own_scenario, with_scenario
from app.plans.checks import check_plan
from app.plans.editor import Editing, Opener
from app.plans.scenarios import Published, published_by_name
from app.web.forms import Line, Number
from app.web.problems import ProblemError

MAX_HITS = 20


class PickerQuery(BaseModel):
    byt: Line = ""  # the name of the scenario to replace
    sok: Line = ""
    kansliga: bool = False


class PickForm(BaseModel):
    scenario: Line = ""
    own: Number | None = None  # or one of the class's own
    byt: Line = ""


def show_picker(editing: Editing, query: PickerQuery) -> Response:
    """Without a search it proposes those most like the one to replace, or like the whole plan."""
    plan, database = editing.plan, editing.visit.database
    sets = playable_sets(database, [each.details.id for each in offered_sets(database)])
    in_plan = published_by_name(database, plan.scenarios)
    if query.sok:
        hits = search_scenarios(database, sets, query.sok)
    else:
        hits = [(each, candidate) for each in sets for candidate in each.candidates]
    taken = {each.candidate for each in in_plan.values()}
    hits = [
        (each, candidate)
        for each, candidate in hits
        if candidate not in taken
        and (query.kansliga or not candidate.sensitive)
        and editing.may_show(candidate)
    ]
    like = [in_plan[query.byt]] if query.byt in in_plan else list(in_plan.values())
    with database.read() as session:
        best = _best_first(hits, plan, like, read_topics(session).keys(plan.topics))[:MAX_HITS]
        names = names_of(session, [candidate.scenario_id for _set, candidate in best])
    replaced = in_plan.get(query.byt)
    revisions = [candidate.revision_id for _set, candidate in best] + [
        e.candidate.revision_id for e in like[:1]
    ]
    return editing.visit.render(
        "plans/picker.html",
        200,
        editing=editing,
        query=query.model_copy(update={"sok": query.sok[:LONGEST_SEARCH]}),
        replaced=replaced if replaced and editing.may_show(replaced.candidate) else None,
        hits={
            n: Published(candidate, s.details)
            for n, (s, candidate) in zip(names, best, strict=True)
        },
        total=len(hits),
        texts=read_revisions(database, revisions),
        own={n: each for n, each in editing.own_scenarios().items() if n not in plan.own},
    )


def take_pick(
    database: Database, form: PickForm, writing: AbstractContextManager[Session], open_plan: Opener
) -> Response:
    picked = published_by_name(database, [form.scenario]).get(form.scenario)
    with writing as session:
        editing = open_plan(session)
        if form.own is not None and form.own in editing.own_scenarios():
            plan = with_own_scenario(editing.plan, form.own, form.byt)
        elif picked:
            plan = with_scenario(editing.plan, form.scenario, form.byt)
            plan = as_sensitive(plan) if picked.candidate.sensitive else plan
        else:
            advice = _("Det har tagits bort sedan du sökte. Gå tillbaka och välj ett annat.")
            raise ProblemError(409, _("Scenariot finns inte längre"), advice)
        if errors := check_plan(plan, read_topics(session)):
            raise ProblemError(409, _("Scenariot kom inte med"), " ".join(errors.values()))
        editing.store(session, plan, done=False)
    return editing.visit.redirect_to(f"{editing.address('editor')}#scenarios")


def as_sensitive(plan: Plan) -> Plan:
    """Choosing a sensitive scenario is what lets a plan deal it."""
    advice = _(
        "Planen har känsliga scenarier. Prata med elevhälsan före lektionen, och se till att "
        "någon av dem finns på plats efteråt."
    )
    if plan.sensitive:
        return plan
    return plan.model_copy(update={"sensitive": advice, "substitute": False})


def _best_first(
    hits: list[tuple[PlayableSet, Candidate]],
    plan: Plan,
    like: list[Published],
    about: frozenset[str],
) -> list[tuple[PlayableSet, Candidate]]:
    topics = about.union(*(each.candidate.topics for each in like))
    set_ids = {each.details.id for each in like}

    def rank(hit: tuple[PlayableSet, Candidate]) -> tuple[bool, bool, bool, bool, int]:
        details = hit[0].details
        too_old = (details.min_age or 0) > (plan.max_age or 100)
        too_young = (details.max_age or 100) < (plan.min_age or 0)
        return (
            details.language != plan.language,
            (too_old or too_young) and details.id not in set_ids,
            not hit[1].topics & topics,
            details.id not in set_ids,
            -len(hit[1].topics & topics),
        )

    return sorted(hits, key=rank)
