"""What the tests of the import do again and again."""

from sqlmodel import select

from app.db.tables.library import ScenarioSet
from app.imports.exporting import export, stored_type_names
from app.imports.importing import read_import
from app.imports.options import ImportOptions
from app.library.revisions import current_revisions, text_of
from app.library.translations import translations_in_set
from app.spreadsheets.files import open_file
from tests.helpers.visitor import words
from tests.spreadsheets.files import SLOPE, swedish_excel

CORRECTED = SLOPE.replace("knät", "knäet").replace("äldre", "större")
OTHER = "Någon häller ut en annan elevs varma choklad i snön."


def upload(admin, content, name="vintern.csv", address="/admin/importera"):
    content = swedish_excel(content) if isinstance(content, list) else content
    action = admin.open(address).page.select_one("form[enctype]")["action"]
    return admin.show(admin.http.post(action, files={"file": (name, content)}))


def tally(admin):
    """Added, changed, left alone and faulty."""
    return [int(words(count)) for count in admin.page.select(".tally dd")]


def stored(database, name="Vintern"):
    """The set's scenarios, or None if there is no such set."""
    with database.read() as session:
        found = session.exec(select(ScenarioSet).where(ScenarioSet.name == name)).first()
        return found and [text_of(rev) for _s, rev in current_revisions(session, found.id)]


def translations(database, name="Vintern"):
    """Of each of the set's scenarios, by language."""
    with database.read() as session:
        set_id = session.exec(select(ScenarioSet.id).where(ScenarioSet.name == name)).one()
        found = translations_in_set(session, set_id)
        return [found[row.id] for row, _revision in current_revisions(session, set_id)]


def compared(database, content, file_name="vintern.csv", ask=False, **options):
    content = swedish_excel(content) if isinstance(content, list) else content
    with database.read() as session:
        types = stored_type_names(session)
    opened = read_import(file_name, content, types, ImportOptions(**options))
    return opened, opened.diffs(database, ask=ask)


def table_of(content):
    """An export's rows, each by its headers."""
    headers, *rows = open_file("fil", content).sheets[0].rows.values()
    return [{header: row.get(column, "") for column, header in headers.items()} for row in rows]


def exported(database, set_id, extension):
    with database.read() as session:
        [content] = export(session, session.get(ScenarioSet, set_id), extension)
    return content
