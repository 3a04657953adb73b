import pytest

from app.editor.search import PAGE_SIZE
from tests.editor.pages import listed, open_set
from tests.helpers.library import add_set, scenario


@pytest.fixture
def searching(admin, database):
    scenarios = [
        scenario(title="Ön", text="Åskan går över ängen.", topics=("Utflykt",)),
        scenario(title="Provet", text="Någon får 100% rätt.", required=("material",)),
        scenario(title="Pussen", required=("sexual",), question="Vem äger gränsen?"),
    ]
    add_set(database, scenarios)
    return open_set(admin)


def test_search_finds_every_word_in_any_case_and_any_field(searching):
    expected = {
        "åSKAN": ["Ön"],
        "ÄNGEN ön": ["Ön"],
        "A\u030askan": ["Ön"],
        "ÄGER": ["Pussen"],
        "utflykt": ["Ön"],
        "%": ["Provet"],
        "askan": [],
        "åskan gränsen": [],
        "\x00": ["Ön", "Provet", "Pussen"],
    }
    found = {
        wanted: listed(searching.fill("Sök efter ord", wanted).press("Sök")) for wanted in expected
    }
    assert found == expected


@pytest.mark.parametrize(
    ("label", "choice", "found"),
    [
        ("Våldstyp", "Materiellt", "Provet"),
        ("Ämne", "utflykt", "Ön"),
        ("Visa", "Känsliga (1)", "Pussen"),
    ],
)
def test_a_filter_narrows_the_list(searching, label, choice, found):
    assert listed(searching.fill(label, choice).press("Sök")) == [found]
    assert len(listed(searching.follow("Visa alla scenarier"))) == 3


def test_a_long_list_is_paged_within_its_search(admin, database):
    knocks = [scenario(number) for number in range(PAGE_SIZE + 1)]
    add_set(database, [*knocks, scenario(title="Annat", text="Något annat.")])
    open_set(admin).fill("Sök efter ord", "skåp").press("Sök")
    assert len(listed(admin)) == PAGE_SIZE
    assert listed(admin.follow("Nästa")) == [f"Knuffen {PAGE_SIZE}"]
    admin.tick(f"Markera Knuffen {PAGE_SIZE}").press("Ta bort")
    assert len(listed(admin)) == PAGE_SIZE
