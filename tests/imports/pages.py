"""What the tests of the import's pages do again and again."""

from sqlmodel import select

from app.db.tables.library import ScenarioSet
from app.library.revisions import current_revisions, text_of
from tests.helpers.visitor import words
from tests.spreadsheets.files import swedish_excel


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
