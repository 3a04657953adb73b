"""A site with one of everything, and the values that get a request past its routes' guards."""

from collections import defaultdict
from enum import Enum
from inspect import getmodule
from typing import Literal, get_args, get_origin

from fastapi.routing import iter_route_contexts
from pydantic import BaseModel
from sqlmodel import delete, select

from app.accounts.admins import link_for
from app.classroom.keys import substitute_key
from app.db.tables import Base
from app.db.tables.classroom import Lesson, SchoolClass
from app.db.tables.library import Picture, Revision, Scenario, ScenarioSet
from app.db.tables.plans import StoredPlan
from app.db.tables.site import TrialLink
from app.server.application import ROUTERS
from tests.helpers import library
from tests.helpers.admin import EMAIL, PASSWORD, add_admin
from tests.helpers.lesson import Class, play_scenario
from tests.helpers.plans import add_plan, write_own

ROUTES = [route for router in ROUTERS for route in iter_route_contexts(router.routes)]
SHEET = "scenario;våldstyper\nNågon slår en elev.;fysiskt\nNågon retas.;okänt\n;verbalt\n".encode()


class Furnished:
    """`admin` is the device that holds every key."""

    def __init__(self, site, admin, new_visitor):
        self.database, self.http = site.database, admin.http
        with self.database.write() as session:  # the built-in sets would only slow the comparing
            for table in (Revision, Scenario, ScenarioSet):
                session.exec(delete(table))
        set_id = library.add_set(self.database, [library.scenario(n) for n in range(3)])
        plan_id = add_plan(self.database)
        lesson = Class(admin.open("/lektion"), new_visitor)
        table = lesson.join()
        play_scenario(table)
        admin.open("/klass").fill("Klassens namn", "5A").press("Skapa klass", "Lägg till")
        write_own(admin, "Vårt eget.")
        own = admin.page.select_one("[name=own]")["value"]
        admin.open("/lektionsplaner/provplan?klass=").press("Gör en egen kopia", "Spara")
        admin.follow("Ge en kollega en kopia").press("Skapa en länk")
        admin.open("/").press("Starta match", "Dra scenario")
        match = _last_part(admin.response)
        ishav = _last_part(admin.open("/ishavsspelet").press("Starta spelet").response)
        upload = self.http.post("/admin/importera", files={"file": ("a.csv", SHEET)})
        self.http.post("/support", data={"text": "Hej!", "consent": "true"})
        other_admin = add_admin(self.database, "kollega@example.org")
        with self.database.write() as session:
            link = link_for(session, "ny@example.org", other_admin, site.clock())
            session.add(Picture(key="bild.png", content=b""))
            session.add(TrialLink(set_id=set_id, token="prov"))
            stored = session.exec(select(Lesson)).one()
            self._class = session.exec(select(SchoolClass)).one()
            self._plan = session.exec(select(StoredPlan).filter_by(slug=None)).one()
            scenario = session.exec(select(Scenario).filter_by(set_id=set_id)).first()
        self._substitute_code = stored.substitute_code
        self._tokens = {
            "/match/{token}/lektion": [_last_part(table.response)],
            "/match": [match, match, _last_part(table.response)],
            "/ishavsspelet": [ishav],
            "/provspel": ["prov"],
            "/admin/lank": [link.rpartition("/")[2]],
        }
        self._by_name = {
            **{name: [value] for name, value in _SENSIBLE.items()},
            **dict.fromkeys(("set_id", "set", "to"), (set_id,)),
            **dict.fromkeys(("scenario_id", "scenario", "chosen", "ids"), (scenario.id,)),
            **dict.fromkeys(
                ("revision_id", "based_on", "shown", "ticked"), (scenario.revision_id,)
            ),
            "plan_id": [plan_id],
            "own": [own],
            "nummer": [None, None, 0, own],
            "class_name": ["5B"],
            "picture": ["bild.png"],
            "language": ["so"],
            "handle": [stored.handle],
            "key": [stored.key, "physical"],
            "code": [stored.code, "en"],
            "klass": ["", self._class.handle],
            "lesson": ["", stored.handle],
            "revision": [scenario.revision_id],
            "host": ["192.0.2.1"],
            "topic": ["buss"],
            "match": [match],
            "after": ["", "", match, stored.handle],
            "account_id": [other_admin],
            "upload_id": [_last_part(upload)],
            "email": [EMAIL, "annan@example.org"],
            "seen": [0, 1, 2],
            "list_name": ["valdstyper", "valdstyper", "hjalp"],
        }
        self._on_pages = self._read_forms(admin)
        self._as_furnished = self.rows()

    def path_values(self, route, name):
        if name == "token":
            return next(v for start, v in self._tokens.items() if route.path.startswith(start))
        if (route.name, name) == ("static_file", "name"):
            return ["css/base.css"]
        if route.path.startswith("/klass/") and name == "number":
            return self._by_name["own"]
        if route.path.startswith(("/lektionsplaner/{handle}", "/plan/", "/kopia/")):
            return [getattr(self._plan, "copy_key" if "/kopia/" in route.path else name)]
        if route.path.startswith(("/klass/", "/larare/")):
            return [getattr(self._class, name)]
        if route.name == "lesson_plan":
            return ["provplan", self._plan.handle]
        if route.name == "open_substitute_code":
            return [self._substitute_code]
        if (route.name, name) == ("open_substitute_link", "key"):
            return [substitute_key(self._by_name["key"][0])]
        return self._by_name[name]

    def fields(self, route, kind):
        """For "query" or "body": each field of the signature or the page, with sensible values."""
        declared = dict(_declared(route.dependant, kind))
        if kind == "body" and not declared:  # read by hand, so try the models beside the route
            for value in vars(getmodule(route.endpoint)).values():
                if _is_model(value) and value.__module__ == route.endpoint.__module__:
                    declared |= _fields_of(value)
        on_page = self._on_pages[route.name] if kind == "body" else {}
        if route.endpoint.__module__.startswith("app.plans") and "step_kind" in declared:
            on_page = _ONE_STEP
        if route.name == "give_copy":
            return {"shown": [self._plan.revision_id]}
        if route.name == "keep_own_scenario":
            declared.pop("lesson", None)
        if route.name.startswith("pick_for"):
            return {"scenario": ["provet/s2"], "byt": ["", "provet/s0"]}
        return {
            name: _choices(declared.get(name))
            or self._by_name.get(name)
            or on_page.get(name)
            or [None]
            for name in [*declared, *on_page]
        }

    def rows(self):
        """Throttles count refused requests too, and the heartbeat is written by a GET."""
        with self.database.engine.connect() as connection:
            return {
                table: sorted(connection.execute(table.select()).all(), key=lambda row: row[:2])
                for table in Base.metadata.sorted_tables
                if table.name not in ("throttle", "heartbeat")
            }

    def put_back(self):
        with self.database.write_concurrently() as connection:
            for table in reversed(Base.metadata.sorted_tables):
                connection.execute(table.delete())
            for table, rows in self._as_furnished.items():
                if rows:
                    connection.execute(table.insert(), [row._asdict() for row in rows])
        self.database.cache_scope = object()

    def _read_forms(self, visitor):
        """The importer's forms are read by hand, so only their pages know the fields."""
        found = defaultdict(lambda: defaultdict(list))
        pages = {"upload_file": "", "revise_import": f"/{self._by_name['upload_id'][0]}"}
        for name, page in pages.items():
            for field in visitor.open(f"/admin/importera{page}").page.select("form [name]"):
                values = [option.get("value") for option in field.select("option")]
                found[name][field["name"]] += values or [field.get("value", field.get_text())]
        return found


_SENSIBLE = {
    **{"version": 1, "reviewer": "kuratorn", "place": 1, "type_key": "verbal", "topics": "vinter"},
    **dict.fromkeys(("number", "entry_id", "message", "flag", "page", "old", "new"), 1),
    **dict.fromkeys(("password", "current_password"), PASSWORD),
    **dict.fromkeys(("required", "types"), "physical"),
    **dict.fromkeys(("text", "description_sv"), "Någon knuffar en elev."),
    **dict.fromkeys(("back", "next"), "/admin/set"),
    **{"name": "Nytt", "name_sv": "Nytt", "reason": "typo"},
    **{"slug": "provet", "extension": "csv", "kind": "message", "fingerprint": "0", "file": SHEET},
}

_ONE_STEP = {
    **dict.fromkeys(("title", "step_title"), ("Spel",)),
    **dict.fromkeys(("step_say", "step_do", "step_topics"), ("hot",)),
    "step_minutes": [5],
}


def _last_part(response):
    assert response.is_success
    return response.url.path.rpartition("/")[2]


def _is_model(value):
    return isinstance(value, type(BaseModel))


def _fields_of(model):
    return {field.alias or name: field.annotation for name, field in model.model_fields.items()}


def _declared(dependant, kind):
    for parameter in getattr(dependant, f"{kind}_params"):
        annotation = parameter.field_info.annotation
        if _is_model(annotation):
            yield from _fields_of(annotation).items()
        else:
            yield parameter.alias, annotation
    for inner in dependant.dependencies:
        yield from _declared(inner, kind)


def _choices(annotation):
    if annotation is bool:
        return ["true", "false"]
    if get_origin(annotation) is Literal:
        return list(get_args(annotation))
    if isinstance(annotation, type) and issubclass(annotation, Enum):
        return [member.value for member in annotation]
    return [choice for inner in get_args(annotation) for choice in _choices(inner)]
