"""Translating the names and descriptions of the types of violence and of the strategies."""

from typing import Annotated

from fastapi import Form, Response
from pydantic import BaseModel, Field, Json

from app.accounts.guard import admin_router
from app.editor.conflicts import Merge, Texts, merge_texts
from app.editor.translation_pages import InLanguage
from app.i18n import Language, _, language_name
from app.library.terms import all_terms
from app.library.translations import read_terms, save_terms
from app.settings import LANGUAGES
from app.web.forms import Line
from app.web.problems import problem_for
from app.web.visit import PageVisit, Visit

router = admin_router()

MAX_TERM = 300


class TermsForm(BaseModel):
    shown: Json[dict[str, str]] = {}
    originals: list[Annotated[Line, Field(max_length=2 * MAX_TERM)]] = Field([], max_length=200)
    texts: list[Line] = Field([], max_length=200)


@router.get("/begrepp/{language}")
def edit_terms(visit: Visit, language: InLanguage) -> Response:
    return _show_terms(visit, language)


@router.post("/begrepp/{language}")
def save_edited_terms(
    visit: Visit, language: InLanguage, form: Annotated[TermsForm, Form()]
) -> Response:
    if language.code in LANGUAGES:
        raise problem_for(404)
    if len(form.originals) != len(form.texts):
        raise problem_for(400)
    mine = dict(zip(form.originals, form.texts, strict=True))
    with visit.database.write() as session:
        stored = read_terms(session).get(language.code, {})
        merge = merge_texts(form.shown, mine, stored)
        if not (refused := merge.clashes or _too_long(mine)):
            changed = {key: new for key, new in merge.texts.items() if new != stored.get(key, "")}
            save_terms(session, language.code, changed)
    if refused:
        return _show_terms(visit, language, merge)
    return visit.redirect("edit_terms", language=language.code, saved=1)


def _too_long(texts: Texts) -> dict[str, str]:
    message = _("Texten har %(length)s tecken. Den får ha högst %(limit)s.")
    return {
        key: message % {"length": len(text), "limit": MAX_TERM}
        for key, text in texts.items()
        if len(text) > MAX_TERM
    }


def _show_terms(visit: PageVisit, language: Language, refused: Merge | None = None) -> Response:
    if language.code in LANGUAGES:  # those are edited with the type itself
        raise problem_for(404)
    with visit.database.read() as session:
        stored = read_terms(session).get(language.code, {})
        texts = {wording: stored.get(wording, "") for wording in all_terms(session)}
    texts |= refused.texts if refused else {}
    return visit.render(
        "editor/terms.html",
        status=200 if refused is None else 409 if refused.clashes else 422,
        into=language,
        name=language_name(language.code),
        stored={wording: stored.get(wording, "") for wording in texts},
        texts=texts,
        clashes={clash.field for clash in refused.clashes} if refused else (),
        errors=_too_long(texts),
    )
