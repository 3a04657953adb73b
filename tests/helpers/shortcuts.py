"""An app for every test, without redoing the work that is the same for all of them."""

from functools import cache
from unittest.mock import patch

from jinja2 import BytecodeCache
from sqlalchemy.util import LRUCache
from sqlmodel import select

from app.db.engines import open_engine
from app.db.tables.library import ScenarioSet
from app.ishav.deck import read_deck
from app.library.builtin import load_built_ins
from app.matches.board.deck import read_board_deck
from app.server import create_app
from app.web.assets import Assets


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


_assets = cache(Assets)


def _shipped_read_once(read):
    shipped = cache(read)
    return lambda own: read(own) if own else shipped(None)


_read_deck, _read_board_deck = map(_shipped_read_once, (read_deck, read_board_deck))


_SQLITE_DIALECTS, _COMPILED_SQL = [], LRUCache(2000)


def _open_engine(address, timeout):
    """SQLAlchemy compiles each statement once for each dialect object, so they share one."""
    engine = open_engine(address, timeout)
    if engine.dialect.name == "sqlite":
        if not _SQLITE_DIALECTS:
            engine.connect().close()  # which initialises it
            _SQLITE_DIALECTS.append(engine.dialect)
        engine.dialect = _SQLITE_DIALECTS[0]
        engine.update_execution_options(compiled_cache=_COMPILED_SQL)
    return engine


def create_app_quickly(settings, clock, random):
    with (
        patch("app.db.database.open_engine", _open_engine),
        patch("app.server.startup.load_built_ins", _load_built_ins_once),
        patch("app.server.application.Assets", _assets),
        patch("app.server.application.read_deck", _read_deck),
        patch("app.server.application.read_board_deck", _read_board_deck),
    ):
        app = create_app(settings, clock, random)
    app.state.templates.bytecode_cache = _TEMPLATES
    app.state.branding.seconds_between_polls = 3600  # or tests that count queries would see it
    return app
