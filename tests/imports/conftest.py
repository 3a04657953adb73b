import pytest

from app.imports.remarks import open_questions
from tests.imports.pages import compared


@pytest.fixture
def bring_in(database, clock):
    def bring_in(content, file_name="vintern.csv", ask=False, **options):
        opened, diffs = compared(database, content, file_name, ask, **options)
        assert opened.faults(diffs) + open_questions(diffs) == []
        with database.write() as session:
            opened.save(session, diffs, "larare@example.org", clock())
        return {diff.name: [row.outcome for row in diff.rows] for diff in diffs}

    return bring_in
