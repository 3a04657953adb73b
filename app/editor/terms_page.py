"""Translating the terms that all sets share, such as the types of violence."""

from collections.abc import Mapping
from typing import Annotated

from fastapi import Form, Response
from pydantic import BaseModel
from sqlmodel import Session

from app.accounts.guard import admin_router
from app.editor.translation_pages import InLanguage
from app.i18n import Language, language_name
from app.languages import direction_of
from app.library.terms import all_terms, earlier_terms, save_terms, term_fault, term_key
from app.library.translations import read_terms
from app.settings import LANGUAGES
from app.web.forms import Line
from app.web.merging import Merge, checksums, merge
from app.web.problems import problem_for
from app.web.visit import PageVisit, Visit

router = admin_router()


class TermsForm(BaseModel, extra="allow"):
    __pydantic_extra__: dict[str, Line]  # by each term's key

    based_on: Line = ""

    def merged_with(self, stored: Mapping[str, str]) -> Merge[str, str]:
        """Merges with what is stored. A term added since the form was opened stays as it is."""
        sent = self.__pydantic_extra__
        mine = {term: sent.get(term_key(term), text) for term, text in stored.items()}
        return merge(self.based_on, mine, stored)


@router.get("/begrepp/{language}")
def edit_terms(visit: Visit, language: InLanguage) -> Response:
    return _show_terms(visit, language)


@router.post("/begrepp/{language}")
def save_edited_terms(
    visit: Visit, language: InLanguage, form: Annotated[TermsForm, Form()]
) -> Response:
    with visit.database.write() as session:
        stored = _stored(session, language)
        texts, clashes = form.merged_with(stored)
        if not (refused := clashes or any(map(term_fault, texts.values()))):
            changed = {term: text for term, text in texts.items() if text != stored[term]}
            save_terms(session, language.code, changed)
    if refused:
        return _show_terms(visit, language, form)
    return visit.redirect("edit_terms", language=language.code, saved=1)


def _stored(session: Session, language: Language) -> dict[str, str]:
    if language.code in LANGUAGES:  # those are edited with the type itself
        raise problem_for(404)
    translated = read_terms(session).get(language.code, {})
    return {term: translated.get(term, "") for term in all_terms(session)}


def _show_terms(visit: PageVisit, language: Language, refused: TermsForm | None = None) -> Response:
    with visit.database.read() as session:
        stored, earlier = _stored(session, language), earlier_terms(session, language.code)
    texts, clashes = refused.merged_with(stored) if refused else (stored, [])
    return visit.render(
        "editor/terms.html",
        status=409 if clashes else 422 if refused else 200,
        into=language,
        name=language_name(language.code),
        stored=stored,
        based_on=checksums(stored),
        earlier=earlier,
        texts=texts,
        clashes=clashes,
        errors={term: fault for term, text in texts.items() if (fault := term_fault(text))},
        term_key=term_key,
        direction_of=direction_of,
    )
