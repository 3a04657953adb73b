import pytest

from app.guide.set_pages import PER_PAGE
from tests.helpers.library import add_set, scenario
from tests.helpers.visitor import words


@pytest.fixture
def mixed(database):
    scenarios = [
        scenario(1, topics=("Hemma",)),
        scenario(2, topics=("Rast",), text="<i>Två</i>"),
        scenario(3, required=("sexual",)),
        scenario(4),
    ]
    add_set(database, scenarios)


def headings(visitor, selector):
    return [words(heading) for heading in visitor.page.select(selector)]


def test_a_facilitator_reads_the_chosen_set_from_the_set_up(mixed, visitor):
    visitor.follow("Läs igenom setet")
    assert visitor.heading == "Provet"
    assert "<i>Två</i>" in visitor.text
    assert "Rätt svar: fysiskt. Godtas också: verbalt. Knuff nummer 4 gör ont." in visitor.text


def test_sensitive_scenarios_are_marked_and_come_last(mixed, visitor):
    visitor.open("/scenarier/provet")
    assert [title[0] for title in headings(visitor, "article h2")] == ["2", "4", "1", "3"]
    marked = ["Känsligt" in words(article) for article in visitor.page.select("article")]
    assert marked == [False, False, True, True]


def test_a_set_is_filtered_by_topic(mixed, visitor):
    visitor.open("/scenarier/provet").follow("rast 1")
    assert headings(visitor, "article h2") == ["2. Knuffen 2"]
    assert "Inget scenario i setet" in visitor.open("/scenarier/provet?topic=annat").text


@pytest.mark.parametrize("page", ["/scenarier/provet", "/scenarier/provet/utskrift"])
@pytest.mark.parametrize("details", [{"published": False}, {"archived": True}])
def test_a_set_that_is_not_offered_cannot_be_read(database, visitor, page, details):
    add_set(database, [scenario()], **details)
    assert visitor.open(page).status == 404
    assert "Knuffen" not in visitor.text


def test_sensitive_scenarios_are_printed_only_when_chosen_and_keep_their_numbers(mixed, visitor):
    visitor.open("/scenarier/provet/utskrift")
    assert headings(visitor, ".cut-card h3") == ["2 Knuffen 2", "4 Knuffen 4"]
    assert "Knuffen 1" not in visitor.text
    visitor.tick("Ta med känsliga ämnen", "rast").press("Uppdatera korten")
    assert headings(visitor, ".card-number") == ["1", "3", "4"]
    assert [title[0] for title in headings(visitor, ".answer-sheet h3")] == ["1", "3", "4"]


def test_leaving_everything_out_says_so(database, visitor):
    add_set(database, [scenario(topics=("hemma",))])
    assert "Inga scenarier är kvar" in visitor.open("/scenarier/provet/utskrift").text


def test_a_large_set_comes_in_parts_that_keep_the_choices(database, visitor):
    add_set(database, [scenario(n, topics=("hemma",)) for n in range(1, PER_PAGE + 2)])
    visitor.open("/scenarier/provet/utskrift?sensitive=true").follow("Nästa del")
    assert headings(visitor, ".card-number") == [str(PER_PAGE + 1)]
    assert "Del 2 av 2" in visitor.open("/scenarier/provet?page=99").text
