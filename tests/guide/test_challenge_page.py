import pytest

YES, NO = "Ja, ni får utmana!", "Nej, inte från den sidan."


def ask(visitor, own, against, **symbols):
    visitor.fill("Er siffra", own).fill("Siffran ni ska slå", against)
    for name, value in symbols.items():
        for radio in visitor.page.select(f"[name={name}]"):
            radio.attrs.pop("checked", None)
        visitor.page.find(id=f"{name}-{value}")["checked"] = ""
    return visitor.press("Räkna ut").page.find(id="verdict").text


@pytest.mark.parametrize(
    ("against", "symbol", "verdict", "why"),
    [
        ("4", "cooperate", YES, "5 är högre än 4"),
        ("5", "cooperate", NO, "lika räcker inte"),
        ("4", "distract", NO, "gäller bara mot kooperation"),
        ("4", "none", NO, "3 är lägre än 4"),
    ],
)
def test_without_a_match_it_says_yes_or_no_and_why(visitor, against, symbol, verdict, why):
    visitor.follow("Regler").follow("Får vi utmana?").fill("Varelsens bonus", "+2")
    answer = ask(visitor, "3", against, symbol=symbol, creature_symbol="cooperate")
    assert verdict in answer
    assert why in answer


def test_it_adds_the_bonus_of_the_team_whose_turn_it_is(visitor):
    visitor.press("Starta match").follow("Får vi utmana?")
    assert YES in ask(visitor, "4", "4", symbol="direct")
    visitor.follow("Tillbaka till matchen").press("Nästa lags tur").follow("Får vi utmana?")
    assert NO in ask(visitor, "4", "4", symbol="direct")
    assert YES in ask(visitor, "4", "4", symbol="distract")


def test_a_team_corrects_its_bonus_to_what_the_printed_card_says(visitor):
    visitor.press("Starta match").follow("Får vi utmana?").fill("Karaktärens bonus", "3")
    answer = ask(visitor, "2", "4", symbol="afterwards", character_symbol="afterwards")
    assert "Karaktären ger +3" in answer
    assert YES in answer


def test_the_easier_variant_counts_the_characters_bonus_only(visitor):
    visitor.page.select_one("[name=easier]")["checked"] = ""
    visitor.press("Starta match").follow("Får vi utmana?")
    assert "Varelsens bonus" not in visitor.text
    query = "&own=3&against=4&symbol=direct&creature_bonus=2&creature_symbol=direct"
    assert "4 mot 4 är lika" in visitor.open(f"{visitor.response.url}{query}").text


def test_a_match_without_cards_does_not_offer_it(visitor):
    assert "Får vi utmana?" not in visitor.tick("Spela utan kort").press("Starta match").text


@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("own=3", "Fyll i de två siffror"),
        ("own=3&against=4&creature_bonus=2", "Vilken symbol har varelsens bonus?"),
        ("own=3&against=4&character_bonus=2", "Vilken symbol har karaktärens bonus?"),
        ("own=3&against=4&character_bonus=2&character_symbol=direct", "på sidan ni utmanar?"),
        ("own=5&against=4&creature_bonus=2", YES),
        ("own=3&against=3&symbol=none&effect_bonus=1", YES),
        ("own=1&against=0&match=gone", YES),
    ],
)
def test_it_asks_for_what_could_change_the_answer_and_nothing_else(visitor, query, answer):
    assert answer in visitor.open(f"/regler/utmana?{query}").page.find(id="verdict").text


@pytest.mark.parametrize("typed", ["tre", "-1", "²", "2,5", "9" * 5000], ids=lambda t: t[:5])
def test_a_mistyped_number_is_marked_and_kept(visitor, typed):
    assert "bara hela tal" in ask(visitor.open("/regler/utmana"), typed, "4")
    assert visitor.field("Er siffra")["value"] == typed
    assert visitor.field("Er siffra").has_attr("aria-invalid")
