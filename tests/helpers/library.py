"""Small scenario sets for tests that need to know the deck."""

from datetime import UTC, datetime

from app.db.tables.library import Scenario, ScenarioSet
from app.library.revisions import current_revisions, save_revision, text_of
from app.library.scenario import FOLLOW_UPS, TRANSLATED_FIELDS, ScenarioText
from app.library.translations import Translation, save_translations


def scenario(number=1, **changes):
    """Its right answer is "Fysiskt", with or without "Verbalt"."""
    fields = {
        "title": f"Knuffen {number}",
        "text": f"Någon knuffar en elev vid skåp nummer {number}.",
        "required": ("physical",),
        "accepted": ("verbal",),
        "explanation": f"Knuff nummer {number} gör ont.",
        "direct": "Säg stopp.",
        "question": f"Fråga nummer {number}?",
    }
    return ScenarioText(**fields | changes)


def add_set(database, scenarios, name="Provet", **details):
    """Published and first in the list, so the set-up chooses it. Returns its id."""
    details = {"published": True, "position": -1} | details
    now = datetime(2026, 1, 1, tzinfo=UTC)
    with database.write() as session:
        added = ScenarioSet(slug=name.lower(), name=name, **details)
        session.add(added)
        session.flush()
        for position, text in enumerate(scenarios):
            row = Scenario(set_id=added.id, key=f"s{position}", position=position)
            save_revision(session, row, text, "test", now)
    return added.id


# As long as the guide to writing scenarios allows: 60 words, and every part at its limit.
LONGEST = scenario(
    title="En ovanligt lång rubrik",
    text=" ".join(["Någon från klassen ropar högt efter en yngre elev igen."] * 6),
    required=("physical", "psychological", "verbal"),
    accepted=("material",),
    explanation=("Förklaringen pekar på texten och går igenom varje typ. " * 5)[:260],
    question=("Varför kan det vara svårt att säga ifrån när alla tittar? " * 2)[:100],
    **dict.fromkeys(
        ("direct", "distract", "cooperate", "afterwards"),
        ("Gå fram tillsammans med en kompis och säg stopp. " * 3)[:100],
    ),
    **dict.fromkeys(
        FOLLOW_UPS.values(), ("Din kompis tvekar och säger att det nog går över. " * 3)[:120]
    ),
)


def translate(database, set_id, **languages):
    """Gives every scenario in the set these model-written texts, by language and field."""
    with database.write() as session:
        translations = {
            (row.id, code): Translation.of(text_of(revision), texts, model_written=True)
            for row, revision in current_revisions(session, set_id)
            for code, texts in languages.items()
        }
        save_translations(session, translations, "test", datetime(2026, 1, 1, tzinfo=UTC))


def _as_long(sentence):
    """Every field, with as many characters as in LONGEST."""
    return {field: (sentence * 9)[: len(getattr(LONGEST, field))] for field in TRANSLATED_FIELDS}


LONGEST_TRANSLATED = {
    "en": {field: getattr(LONGEST, field) for field in TRANSLATED_FIELDS},
    "ar": _as_long("شخص من الصف يصرخ بصوت عالٍ على تلميذ أصغر مرة أخرى. "),
    "uk": _as_long("Хтось із класу знову голосно кричить услід молодшому учневі. "),
}
