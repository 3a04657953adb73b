"""What a file is compared with: a set's scenarios and the terms, now and as they once were."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple, cast

from sqlalchemy import select
from sqlmodel import Session

from app.db.tables.library import Revision, Scenario
from app.db.tables.translations import EarlierTranslation
from app.library.revisions import text_of
from app.library.scenario import FIELDS, ScenarioText
from app.library.terms import all_terms, earlier_terms, term_key
from app.library.translations import Translation, read_terms, shipped_terms, translations_in_set
from app.spreadsheets.headers import translated
from app.spreadsheets.rows import split_cell
from app.text import clean, wording

Cell = str | frozenset[str]  # a text, or the types or topics in any order


def cell_of(scenario: ScenarioText, field: str) -> Cell:
    """A field as it would come back from a file."""
    value = getattr(scenario, field)
    if isinstance(value, str):
        return clean(value)
    if field == "topics":
        return frozenset(split_cell(clean("\n".join(value))))
    return frozenset(value).difference(scenario.required if field == "accepted" else ())


class Stored(NamedTuple):
    id: int
    key: str
    removed: bool
    revision_id: int
    content: ScenarioText
    translations: dict[str, Translation]
    earlier: Mapping[str, Collection[Cell]]  # what each field has said, a translated one too

    @property
    def identity(self) -> tuple[str, str]:
        return clean(self.key), wording(clean(self.content.text))

    @property
    def earlier_identities(self) -> list[tuple[str, str]]:
        return [(clean(self.key), wording(str(text))) for text in self.earlier.get("text", ())]

    def cell(self, field: str) -> Cell:
        name, _at, language = field.partition("@")
        if not language:
            return clean(self.key) if field == "id" else cell_of(self.content, field)
        translation = self.translations.get(language)
        return clean(translation.texts.get(name, "")) if translation else ""


def stored_scenarios(session: Session, set_id: int) -> list[Stored]:
    """As plain rows, since the ORM takes a second over a large set."""
    scenario, revision = Scenario.core().c, Revision.core().c
    query = (
        select(scenario.id, scenario.key, scenario.removed, scenario.revision_id)
        .add_columns(*(revision[name] for name in FIELDS))
        .where(revision.id == scenario.revision_id, scenario.set_id == set_id)
        .order_by(scenario.position, scenario.id)
    )
    translations = translations_in_set(session, set_id)
    earlier = defaultdict[int, dict[str, set[Cell]]](dict)
    for scenario_id, field, cell in _earlier_cells(session, set_id):
        earlier[scenario_id].setdefault(field, set()).add(cell)
    return [
        Stored(
            row.id,
            row.key,
            row.removed,
            row.revision_id,
            text_of(cast(Revision, row)),
            translations[row.id],
            earlier[row.id],
        )
        for row in session.connection().execute(query)
    ]


def _earlier_cells(session: Session, set_id: int) -> Iterator[tuple[int, str, Cell]]:
    scenario, revision = Scenario.core().c, Revision.core().c
    replaced = select(revision.scenario_id, *(revision[name] for name in FIELDS)).where(
        revision.scenario_id == scenario.id,
        revision.id != scenario.revision_id,
        scenario.set_id == set_id,
    )
    for row in session.connection().execute(replaced):
        text = text_of(cast(Revision, row))
        yield from ((row.scenario_id, field, cell_of(text, field)) for field in FIELDS)
    version = EarlierTranslation.core().c
    versions = select(version.scenario_id, version.language, version.texts).where(
        version.scenario_id == scenario.id, scenario.set_id == set_id
    )
    for owner, language, texts in session.connection().execute(versions):
        yield from ((owner, translated(name, language), clean(texts[name])) for name in texts)


def stored_terms(session: Session, languages: Collection[str]) -> dict[str, Stored]:
    """By key, each as a scenario with only a text, so that the same rules protect them."""
    current, shipped = read_terms(session), shipped_terms()
    earlier = {code: earlier_terms(session, code) for code in languages}
    terms = {}
    for term in all_terms(session):
        content = ScenarioText(text=term, required=())
        translations = {
            code: Translation.of(
                content, {"text": text}, model_written=text == shipped.get(code, {}).get(term)
            )
            for code in languages
            if (text := current.get(code, {}).get(term))
        }
        terms[term_key(term)] = Stored(
            id=0,
            key=term_key(term),
            removed=False,
            revision_id=0,
            content=content,
            translations=translations,
            earlier={translated("text", code): earlier[code].get(term, ()) for code in languages},
        )
    return terms
