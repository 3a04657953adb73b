from contextlib import closing

from sqlalchemy import event
from sqlmodel import select

from app.db import Database
from app.db.tables.library import Scenario, ViolenceType
from app.library.deck_choice import DeckForm, choose_deck, pick_deck
from app.library.playable_sets import offered_sets, playable_set, playable_sets
from app.library.revisions import save_revision
from tests.helpers.library import add_set, scenario


def stored(session, set_id, key):
    return session.exec(select(Scenario).filter_by(set_id=set_id, key=key)).one()


def test_a_worker_sees_each_change_that_another_makes(database, settings, clock):
    set_id = add_set(database, [scenario(1), scenario(2), scenario(3, required=("material",))])

    def in_play():
        return len(pick_deck(database, DeckForm(set_id=set_id)).in_play)

    assert in_play() == 3
    with closing(Database(settings.database)) as other_worker:
        for removed, left in ((True, 2), (False, 3)):
            with other_worker.write() as session:
                stored(session, set_id, "s0").removed = removed
            assert in_play() == left
        with other_worker.write() as session:
            edited = scenario(2, topics=("grooming",))
            save_revision(session, stored(session, set_id, "s1"), edited, "admin", clock())
        assert in_play() == 2
        with other_worker.write() as session:
            session.get_one(ViolenceType, "material").retired = True
        assert in_play() == 1
        with other_worker.write() as session:
            for key in ("s0", "s1"):
                stored(session, set_id, key).removed = True
    assert set_id not in [offered.details.id for offered in offered_sets(database)]
    assert playable_set(database, set_id) is None


def test_no_scenario_is_read_again_while_nothing_changes(database):
    pick_deck(database, DeckForm())
    statements = []
    event.listen(database.engine, "before_cursor_execute", lambda *sent: statements.append(sent[2]))
    assert pick_deck(database, DeckForm()).in_play
    assert statements
    assert [statement for statement in statements if "revision.topics" in statement] == []


def test_a_topic_is_left_out_in_both_languages(database):
    set_id = add_set(database, [scenario(1, topics=("racism",)), scenario(2)], language="en")
    form = DeckForm(set_id=set_id, left_out=["rasism", "rykten"])
    picker = pick_deck(database, form)
    assert (len(picker.in_play), picker.left_out) == (1, {"rasism", "rykten"})
    assert choose_deck(database, form)[0].left_out == ("rasism",)


def test_several_sets_come_in_the_order_asked_for_without_drafts_or_empty_ones(database):
    draft = add_set(database, [scenario(1)], "Utkast", published=False)
    first, empty = add_set(database, [scenario(1)], "Ett"), add_set(database, [], "Tomt")
    names = ["skolan", draft, "finns-inte", empty, first]

    def slugs(**options):
        return [each.details.slug for each in playable_sets(database, names, **options)]

    assert slugs() == ["skolan", "ett"]
    assert slugs(or_draft=True) == ["skolan", "utkast", "ett"]
