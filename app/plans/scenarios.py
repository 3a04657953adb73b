"""Which of the scenarios that a plan names the library still has."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from app.db import Database
from app.db.tables.library import ScenarioSet
from app.library.chosen import chosen_by_name
from app.library.plans.names import names_of
from app.library.plans.plan import Plan
from app.library.plans.site_plans import SitePlan, offered_plans
from app.library.playable_sets import Candidate, playable_set


class Published(NamedTuple):
    candidate: Candidate
    details: ScenarioSet


def published_by_name(database: Database, names: Iterable[str]) -> dict[str, Published]:
    chosen = chosen_by_name(database, list(dict.fromkeys(names)))
    with database.read() as session:
        found = names_of(session, chosen.ids)
    return {name: Published(*each) for name, each in zip(found, chosen.sets.items(), strict=True)}


def still_playable(plan: Plan, published: Mapping[str, Published]) -> list[str]:
    """Leaves out a scenario that has become sensitive too, unless the plan is sensitive."""
    return [
        name
        for name in plan.scenarios
        if name in published and (plan.sensitive or not published[name].candidate.sensitive)
    ]


def lost_scenarios(database: Database, plans: Iterable[SitePlan]) -> dict[str, int]:
    """By slug, how many each plan has lost, if any. A whole set counts as one."""
    plans = list(plans)
    published = published_by_name(database, (n for each in plans for n in each.plan.scenarios))

    def lost(plan: Plan) -> int:
        if plan.scenario_set:
            return int(playable_set(database, plan.scenario_set) is None)
        return len(plan.scenarios) - len(still_playable(plan, published))

    return {each.slug: count for each in plans if (count := lost(each.plan))}


def count_plans_to_mend(database: Database) -> int:
    with database.read() as session:
        offered = offered_plans(session)
    return len(lost_scenarios(database, offered.values()))
