from sqlmodel import delete, select

from app.db.tables.library import Topic
from app.library.topics import read_topics


def read(database):
    with database.read() as session:
        return read_topics(session)


def test_every_field_is_read_as_it_was_stored(database):
    with database.write() as session:
        name, former = {"sv": 'å "\\ \x1f', "en": "🙂"}, [["sv", "förr"]]
        session.add(Topic(key="å", name=name, position=-1, former_names=former, sensitive=True))
    with database.read() as session:
        stored = sorted(session.exec(select(Topic)), key=lambda each: (each.position, each.key))
    assert [each.model_dump() for each in read(database).all] == [t.model_dump() for t in stored]


def test_a_control_character_in_one_topic_spoils_no_other(database):
    before = [topic.key for topic in read(database).all]
    with database.write() as session:
        session.get_one(Topic, before[0]).words = "ett\x1ftvå"
    assert [topic.key for topic in read(database).all] == before


def test_the_topics_are_one_object_until_they_change(database):
    topics = read(database)
    assert read(database) is topics
    with database.write() as session:
        session.exec(delete(Topic))
    assert read(database).all == []
