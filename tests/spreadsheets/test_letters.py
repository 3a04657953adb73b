"""Text whose letters were lost or garbled is a fault, and no other text is."""
# ruff: noqa: RUF001

import pytest

from app.library.set_file import read_set_file
from app.paths import SCENARIOS
from app.spreadsheets.letters import letter_fault
from tests.spreadsheets.files import SKATES, SLOPE, delimited, faults, reading

HEADERS = ["scenario", "våldstyper", "scenario [xx]"]
UKRAINIAN = "На гірці старший учень навмисно штовхає твою сусідку."
TRANSLATIONS = [
    UKRAINIAN,
    "على المنحدر يدفع تلميذ جارتك.",
    "Öğrenci arkadaşını itiyor.",
    "他推她。",
    "Uczeń popycha kolegę.",
]


@pytest.mark.parametrize("translation", TRANSLATIONS)
def test_what_excels_plain_csv_turns_into_question_marks_is_a_fault(translation):
    table = [HEADERS, [SLOPE, "fysiskt", translation]]
    assert faults(table) == []
    [fault] = faults(delimited(table).encode("cp1252", "replace"))
    assert fault.startswith("Rad 2, kolumn C (scenario [xx]): Bokstäver har blivit frågetecken")


def test_a_file_in_another_alphabets_encoding_has_faults_in_both_languages():
    content = delimited([HEADERS, [SLOPE, "fysiskt", UKRAINIAN]]).encode("cp1251", "replace")
    [row] = reading(content).rows
    assert [fault.field for fault in row.faults if fault.of_letters] == ["text", "text@xx"]


@pytest.mark.parametrize("many", ["utf-8", "cp1252"])
@pytest.mark.parametrize("one", ["utf-8", "cp1252", "mac_roman", "cp850"])
@pytest.mark.parametrize("others", [1, 20])
def test_a_file_of_two_encodings_is_read_right_or_refused(many, one, others):
    texts = [f"{SLOPE} Nummer {n}." for n in range(others)] + ["Det är lätt att gå förbi."]
    lines = ["scenario;types\n", *(f"{text};physical\n" for text in texts)]
    found = reading("".join(lines[:-1]).encode(many) + lines[-1].encode(one))
    refused = any(fault.of_letters for row in found.rows for fault in row.faults)
    assert refused != ([row.content.text for row in found.rows] == texts)


@pytest.mark.parametrize(
    "text",
    [
        "Det är l‰tt.",
        "Det är l„tt.",
        "pÂ rasten",
        "PÃ¥ festen",
        "h├Âr",
        "h\ufffdr",
        "?ver",
        "p? rasten",
    ],
)
def test_a_garbled_word_is_found(text):
    assert letter_fault(text)


@pytest.mark.parametrize(
    "text",
    [
        SKATES,
        *TRANSLATIONS,
        "Elev 1: ???\nElev 2: va?? 😂😂 👩‍👩‍👧 ❤️ fattar du??? ?",
        "Zoë, Şükrü, Nguyễn, Łukasz, Ægir, Þórður och O’Néill äter crème brûlée i SÃO PAULO.",
        "Hon ropar «¡déjame!», „Größe“ och ”ÅÅÅÅH”… det är 20°C–25°C och kostar 5€.",
        "Länken example.org/watch?v=abc går till xXDödsÄngelXx™.",
        "?",
    ],
)
def test_emoji_names_and_foreign_words_pass(text):
    assert letter_fault(text) is None


def test_every_built_in_text_passes():
    scenarios = [s for path in SCENARIOS.glob("*.toml") for s in read_set_file(path).scenarios]
    wordings = [wording for s in scenarios for wording in (s, *s.translations.values())]
    texts = [text for wording in wordings for _field, text in wording if isinstance(text, str)]
    assert len(texts) > 5000
    assert list(filter(letter_fault, texts)) == []
