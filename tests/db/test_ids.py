from sqlmodel import col, select

from app.db import among
from app.db.tables.library import Revision
from tests.helpers.lesson import queries


def test_any_number_of_ids_is_found_by_one_statement(database):
    with database.read() as session:
        stored = sorted(session.exec(select(Revision.id)))
    with queries(database) as statements, database.read() as session:

        def found(ids):
            return sorted(session.exec(select(Revision.id).where(among(col(Revision.id), ids))))

        assert found([]) == []
        assert found({stored[1], 2**40}) == [stored[1]]
        assert found([stored[2], stored[0], stored[2]]) == [stored[0], stored[2]]
        assert found(range(100_000)) == stored  # more than either database takes as parameters
    assert len(set(statements)) == 1


def test_a_longer_past_prepares_no_new_statement(visitor, database):
    """Each would stay prepared on every connection, and a worker would grow for hours."""

    def play_a_scenario():
        visitor.open("/").press("Starta match", "Dra scenario", "Lyckades")

    for _match in range(3):
        play_a_scenario()
    with queries(database) as earlier:
        play_a_scenario()
    with queries(database) as later:
        play_a_scenario()
    assert set(later) - set(earlier) == set()
