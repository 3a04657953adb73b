"""An app for every test, without redoing the work that is the same for all of them."""

from functools import cache

from jinja2 import BytecodeCache
from sqlalchemy.util import LRUCache

from app.db import Database
from app.server import create_app
from app.server.files import SiteFiles
from app.settings import Settings


class _CompiledTemplates(BytecodeCache):
    def __init__(self):
        self._code = {}

    def load_bytecode(self, bucket):
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self._code[bucket.key, bucket.checksum] = bucket.code


_TEMPLATES = _CompiledTemplates()


_SQLITE_DIALECTS, _COMPILED_SQL = [], LRUCache(2000)


@cache
def _shipped_files():
    return SiteFiles.read(Settings(board_deck=None, ishav_deck=None))


def _share_compiled_sql(engine):
    """SQLAlchemy compiles each statement once for each dialect object, so they share one."""
    if not _SQLITE_DIALECTS:
        engine.connect().close()  # which initialises it
        _SQLITE_DIALECTS.append(engine.dialect)
    engine.dialect = _SQLITE_DIALECTS[0]
    engine.update_execution_options(compiled_cache=_COMPILED_SQL)


def create_app_quickly(settings, clock, random):
    """On a site that has been started before."""
    database = Database(settings.database)
    if database.is_sqlite:
        _share_compiled_sql(database.engine)
    files = None if settings.board_deck or settings.ishav_deck else _shipped_files()
    app = create_app(settings, clock, random, database=database, files=files)
    app.state.templates.bytecode_cache = _TEMPLATES
    app.state.branding.seconds_between_polls = 3600  # or tests that count queries would see it
    return app
