import pytest

from app.ishav.deck import MAX_BYTES, SHIPPED_DECK, read_deck
from app.ishav.rules.cards import WEAKNESSES, Effect
from app.play.deck_file import DeckError
from tests.ishav.tables import CARDS, DECK

SHIPPED = SHIPPED_DECK.read_text(encoding="utf-8")
TRAITS = [
    *(trait for animal in DECK.animals for trait in animal.traits),
    *(each.trait for each in (*DECK.function_cards, *DECK.advantages)),
]


def faults_of(tmp_path, content):
    path = tmp_path / "lek.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(DeckError) as error:
        read_deck(path)
    return error.value.faults


def test_the_deck_has_32_animals_and_8_function_cards_each_with_its_own_picture():
    assert (len(DECK.animals), len(DECK.function_cards), len(CARDS)) == (32, 8, 40)


def test_every_animal_has_an_ability_and_a_weakness():
    for animal in DECK.animals:
        assert [trait.effect in WEAKNESSES for trait in animal.traits] == [False, True]


def test_every_text_is_in_swedish_and_english():
    texts = [t.name for t in TRAITS] + [text for a in DECK.animals for text in (a.name, a.fact)]
    assert all(text.keys() == {"sv", "en"} for text in texts)


def test_the_deck_uses_every_effect():
    assert {trait.effect for trait in TRAITS} == set(Effect)


def test_ones_own_deck_needs_only_plain_names_and_numbers(tmp_path):
    seal = '[[animals]]\nname = "Sälen"\ntype = "water"\npower = 5\nhits = [3, 2]\ndefends = []\n'
    lantern = '[[function_cards]]\nname = "Lyktan"\neffect = "draw_animal"\n'
    path = tmp_path / "lek.toml"
    path.write_text("format = 1\n" + seal * 10 + lantern * 8, encoding="utf-8-sig")
    animal = read_deck(path).animals[0]
    assert (animal.name, animal.hits, animal.picture) == ({"sv": "Sälen"}, (2, 3), "unknown")


@pytest.mark.parametrize(
    ("right", "wrong", "card", "field"),
    [
        ("power = 4", "power = 0", "Isbjörnsungen", "power"),
        ("power = 4", "power = true", "Isbjörnsungen", "power"),
        ("power = 4", "", "Isbjörnsungen", "power"),
        ("power = 4", "power = 4\nspeed = 2", "Isbjörnsungen", "speed"),
        ("hits = [2, 3]", "hits = []", "Isbjörnsungen", "hits"),
        ("hits = [2, 3]", "hits = [2, 7]", "Isbjörnsungen", "hits"),
        ("hits = [2, 3]", "hits = [[2]]", "Isbjörnsungen", "hits"),
        ("defends = [1]", "defends = [1, 2, 3, 4, 5, 6]", "Isbjörnsungen", "defends"),
        ('picture = "renen"', 'picture = "../logo"', "Renen", "picture"),
        ('sv = "Renen", ', "", "animals 6", "name"),
        ('"flock", amount = 2', '"flock", amount = 99', "Polarvargen", "amount"),
        ('"flock", amount = 2', '"take_back"', "Polarvargen", "effect"),
        ('effect = "take_back"', 'effect = "teleport"', "Livbojen", "effect"),
        ("out_of_turn = true", 'out_of_turn = "ja"', "Kompassen", "out_of_turn"),
        ('against = "land"', 'against = "ice"', "Dyker undan", "against"),
        ("format = 1", "format = 2", "lek.toml", "format"),
    ],
)
def test_a_fault_names_the_card_and_the_field(tmp_path, right, wrong, card, field):
    [fault] = faults_of(tmp_path, SHIPPED.replace(right, wrong, 1))
    assert card in fault
    assert f" {field} " in fault


def test_all_faults_are_told_at_once(tmp_path):
    assert len(faults_of(tmp_path, SHIPPED.replace("power = 9", "power = 99"))) == 2


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("format = ", "TOML"),
        (SHIPPED.encode("cp1252"), "UTF-8"),
        ("#" * (MAX_BYTES + 1), "större än"),
        ("format = 1\nanimals = 3", "lista med tabeller"),
        ("format = 1", "minst 10"),
    ],
    ids=["syntax", "encoding", "size", "shape", "empty"],
)
def test_a_file_that_is_no_deck_is_refused_with_the_cause(tmp_path, content, cause):
    assert cause in faults_of(tmp_path, content)[0]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(DeckError, match=r"borta\.toml går inte att läsa"):
        read_deck(tmp_path / "borta.toml")
