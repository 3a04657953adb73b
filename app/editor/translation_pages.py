"""Translating: a set's list, and a scenario beside its original."""

from collections import Counter
from collections.abc import Iterator, Mapping
from enum import StrEnum, auto
from typing import Annotated, Literal

from fastapi import Depends, Form, Response
from sqlmodel import Session

from app.accounts.guard import Admin, admin_router
from app.db.tables.library import Revision, ScenarioSet
from app.editor.conflicts import Difference, compare
from app.editor.scenarios import ScenarioRow, get_or_404, scenario_or_404, scenario_rows
from app.i18n import Language, _, language_name, language_of
from app.languages import direction_of, language_code
from app.library.revisions import text_of
from app.library.scenario import TRANSLATED_FIELDS, ScenarioText
from app.library.scenario_form import TypedWording
from app.library.translation_languages import LanguageError, language_to_translate
from app.library.translations import (
    MAX_LANGUAGES,
    REMOVED,
    ByScenario,
    Translation,
    earlier_versions,
    save_translations,
    translation_faults,
    translations_in_set,
    translations_of,
)
from app.settings import LANGUAGES
from app.web.forms import Line, Number
from app.web.merging import checksums, merge
from app.web.paging import find_page
from app.web.problems import problem_for
from app.web.visit import PageVisit, Visit

router = admin_router()

PAGE_SIZE = 50


class Status(StrEnum):
    """The states of a translation, in the order that the list shows them."""

    OUTDATED = auto()
    MISSING = auto()
    CURRENT = auto()


def status_of(translation: Translation | None, scenario: ScenarioText) -> Status:
    if translation is None:
        return Status.MISSING
    return Status.CURRENT if translation.fits(scenario) else Status.OUTDATED


def scenario_languages(session: Session, scenario_id: int) -> dict[Language, Status]:
    """For the scenario's own page."""
    _scenario, revision = scenario_or_404(session, scenario_id)
    stored = translations_of(session, [scenario_id])[scenario_id]
    return {language_of(code): status_of(each, text_of(revision)) for code, each in stored.items()}


def count_outdated(rows: list[ScenarioRow], stored: ByScenario) -> Counter[str]:
    """How many translations are outdated in each language, including languages with none."""
    outdated = Counter[str]()
    for row in rows:
        for code, translation in stored[row.id].items():
            outdated[code] += not translation.fits(row.content)
    return outdated


async def _language(language: str) -> Language:
    if language_code(language) != language:
        raise problem_for(404)
    return language_of(language)


InLanguage = Annotated[Language, Depends(_language)]


# A set's list


@router.get("/set/{set_id}/oversattningar")
def list_translations(
    visit: Visit, set_id: Number, language: Line = "", page: Number = 1
) -> Response:
    """`language` is a name or a code. A new one lists every scenario as missing."""
    with visit.database.read() as session:
        details = get_or_404(session, ScenarioSet, set_id)
        rows = [row for row in scenario_rows(session, set_id) if not row.removed]
        stored = translations_in_set(session, set_id)
        try:
            code, error = language and language_to_translate(session, details, language), ""
        except LanguageError as refusal:
            code, error = "", str(refusal)
    outdated = count_outdated(rows, stored)
    code = code or max(sorted(outdated), key=outdated.__getitem__, default="")
    listed = [(status_of(stored[row.id].get(code), row.content), row) for row in rows if code]
    listed.sort(key=lambda item: list(Status).index(item[0]))
    shown = find_page(page, len(listed), PAGE_SIZE)
    return visit.render(
        "editor/translations.html",
        status=422 if error else 200,
        set=details,
        chosen=code,
        names={each: language_name(each).capitalize() for each in sorted({*outdated, code} - {""})},
        outdated=outdated,
        counts=Counter(status for status, _row in listed),
        rows=listed[shown.rows],
        page=shown,
        has_terms=code not in LANGUAGES,
        typed=language if error else "",
        error=error,
    )


# A scenario


class TranslationForm(TypedWording):
    action: Literal["save", "save_and_next", "remove"] = "save"
    revision_id: Number  # of the original that was shown
    based_on: Line = ""  # checksums of the texts that the form started from
    model_written: bool = False

    @property
    def texts(self) -> dict[str, str]:
        return self.model_dump(include=set(TRANSLATED_FIELDS))


def _every_field(translation: Translation) -> dict[str, str]:
    return {field: translation.texts.get(field, "") for field in TRANSLATED_FIELDS}


@router.get("/scenario/{scenario_id}/oversattning/{language}")
def edit_translation(visit: Visit, scenario_id: Number, language: InLanguage) -> Response:
    return _show_translation(visit, scenario_id, language)


@router.post("/scenario/{scenario_id}/oversattning/{language}")
def save_translation(
    visit: Visit,
    admin: Admin,
    scenario_id: Number,
    language: InLanguage,
    form: Annotated[TranslationForm, Form()],
) -> Response:
    """Saves a translation, and confirms it for the original that the admin saw."""
    removing = form.action == "remove"
    with visit.database.write() as session:
        set_id = _set_to_translate(session, scenario_id, language).id
        original = get_or_404(session, Revision, form.revision_id)
        if original.scenario_id != scenario_id:
            raise problem_for(404)
        others = translations_of(session, [scenario_id])[scenario_id]
        stored = others.pop(language.code, REMOVED)
        texts, clashes = merge(form.based_on, form.texts, _every_field(stored))
        if removing:
            errors = dict(_removal_faults(form, stored))
        else:
            errors = dict(_faults(texts, len(others)))
        refused = errors or (clashes and not removing)
        new = REMOVED if removing else _translation(form, texts, text_of(original), stored)
        if not refused and new != stored:
            save_translations(session, {(scenario_id, language.code): new}, admin.email, visit.now)
        is_current = new.fits(text_of(scenario_or_404(session, scenario_id)[1]))
    if refused:
        return _show_translation(visit, scenario_id, language, form, errors)
    if removing:
        return visit.redirect("list_translations", set_id=set_id, language=language.code)
    if form.action == "save_and_next" and is_current:
        return _open_next(visit, set_id, scenario_id, language.code)
    return visit.redirect(
        "edit_translation", scenario_id=scenario_id, language=language.code, saved=1
    )


@router.post("/scenario/{scenario_id}/oversattning/{language}/versioner")
def bring_back_translation(
    visit: Visit,
    admin: Admin,
    scenario_id: Number,
    language: InLanguage,
    version: Annotated[Number, Form()],
) -> Response:
    """Restores an old text as a new version, so that the restoring can be undone too."""
    with visit.database.write() as session:
        _set_to_translate(session, scenario_id, language)
        versions = {
            row.version: row for row in earlier_versions(session, scenario_id, language.code)
        }
        if (row := versions.get(version)) is None:
            raise problem_for(404)
        others = translations_of(session, [scenario_id])[scenario_id]
        stored = others.pop(language.code, REMOVED)
        errors = dict(_faults(row.texts, len(others)))
        wanted = Translation(row.texts, row.original, row.model_written)
        if not errors and wanted != stored:
            save_translations(
                session, {(scenario_id, language.code): wanted}, admin.email, visit.now
            )
    if errors:
        return _show_translation(visit, scenario_id, language, errors=errors)
    return visit.redirect(
        "edit_translation", scenario_id=scenario_id, language=language.code, saved=1
    )


def _set_to_translate(session: Session, scenario_id: int, language: Language) -> ScenarioSet:
    details = get_or_404(session, ScenarioSet, scenario_or_404(session, scenario_id)[0].set_id)
    if details.language == language.code:
        raise problem_for(404)
    return details


def _faults(texts: Mapping[str, str], other_languages: int) -> Iterator[tuple[str, str]]:
    yield from translation_faults(texts)
    if not texts["text"]:
        yield "text", _("Översätt åtminstone själva scenariot.")
    elif other_languages >= MAX_LANGUAGES:
        message = _("Ett scenario kan ha högst %(limit)s översättningar. Ta bort en annan först.")
        yield "text", message % {"limit": MAX_LANGUAGES}


def _removal_faults(form: TranslationForm, stored: Translation) -> Iterator[tuple[str, str]]:
    if stored.texts and checksums(_every_field(stored)) != form.based_on:
        yield "text", _("Någon har just ändrat översättningen, så den togs inte bort.")


def _translation(
    form: TranslationForm, texts: Mapping[str, str], original: ScenarioText, stored: Translation
) -> Translation:
    """The translation to store. A field that another admin wrote keeps the original they saw."""
    mine = Translation.of(original, texts)
    theirs = {f: stored.original[f] for f in mine.texts if mine.texts[f] != form.texts[f]}
    # Rewriting a model's text clears "Översatt av AI", even if the box was left ticked.
    rewritten = stored.model_written and texts["text"] != stored.texts["text"]
    others_own = "text" in theirs and not stored.model_written
    model_written = form.model_written and not rewritten and not others_own
    return Translation(mine.texts, {**mine.original, **theirs}, model_written)


def _open_next(visit: PageVisit, set_id: int, scenario_id: int, code: str) -> Response:
    with visit.database.read() as session:
        rows, stored = scenario_rows(session, set_id), translations_in_set(session, set_id)
    here = next((index for index, row in enumerate(rows) if row.id == scenario_id), 0)
    for row in rows[here:] + rows[:here]:
        if not row.removed and status_of(stored[row.id].get(code), row.content) != Status.CURRENT:
            return visit.redirect("edit_translation", scenario_id=row.id, language=code, next=1)
    return visit.redirect("list_translations", set_id=set_id, language=code)


def _show_translation(
    visit: PageVisit,
    scenario_id: int,
    language: Language,
    form: TranslationForm | None = None,
    errors: Mapping[str, str] | None = None,
) -> Response:
    """A refused `form` comes back merged with what is stored now."""
    with visit.database.read() as session:
        details = _set_to_translate(session, scenario_id, language)
        _scenario, revision = scenario_or_404(session, scenario_id)
        stored = translations_of(session, [scenario_id])[scenario_id].get(language.code, REMOVED)
        versions = earlier_versions(session, scenario_id, language.code)
        # Until it is saved, the admin goes on with the original that they began with.
        if form:
            revision = get_or_404(session, Revision, form.revision_id)
    original, saved = text_of(revision), _every_field(stored)
    texts, clashes = saved, list[str]()
    if form:
        texts, clashes = merge(form.based_on, form.texts, saved)
    return visit.render(
        "editor/translation.html",
        status=409 if clashes else 422 if errors else 200,
        set=details,
        scenario_id=scenario_id,
        revision_id=revision.id,
        into=language,
        name=language_name(language.code),
        original=original,
        fields=[f for f in TRANSLATED_FIELDS if getattr(original, f) or texts[f]],
        stored=stored,
        texts=texts,
        based_on=checksums(saved),
        clashes=[Difference(field, *compare(saved[field], texts[field])) for field in clashes],
        versions=versions,
        direction_of=direction_of,
        model_written=(form or stored).model_written,
        changes=[
            Difference(field, *compare(stored.original[field], getattr(original, field)))
            for field in stored.outdated_fields(original)
        ],
        errors=errors or {},
    )
