"""An app for every test, without redoing the work that is the same for all of them."""

from unittest.mock import patch

from jinja2 import BytecodeCache
from sqlmodel import select

from app.db.tables.library import ScenarioSet
from app.library.builtin import load_built_ins
from app.server import create_app


class _CompiledTemplates(BytecodeCache):
    def __init__(self):
        self._code = {}

    def load_bytecode(self, bucket):
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self._code[bucket.key, bucket.checksum] = bucket.code


_TEMPLATES = _CompiledTemplates()


def _load_built_ins_once(database, now):
    with database.read() as session:
        loaded = session.exec(select(ScenarioSet.id)).first()
    if not loaded:
        load_built_ins(database, now)


def create_app_quickly(settings, clock, random):
    with patch("app.server.startup.load_built_ins", _load_built_ins_once):
        app = create_app(settings, clock, random)
    app.state.templates.bytecode_cache = _TEMPLATES
    app.state.branding.seconds_between_polls = 3600  # or tests that count queries would see it
    return app
