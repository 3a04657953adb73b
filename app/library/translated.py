"""Translations as a page shows them beside a scenario, and the device's choice of language."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Protocol

from fastapi import APIRouter, Response

from app.i18n import SWEDISH, Language, current_language, language_of, localized
from app.languages import direction_of, language_code
from app.library.scenario import FIELDS, FOLLOW_UPS
from app.library.translations import (
    Offered,
    Translation,
    read_offered,
    read_terms,
    recently_offered,
    shipped_terms,
)
from app.library.turn_words import help_texts, strategy_texts, turn_texts
from app.settings import LANGUAGES
from app.web.visit import LONGEST_COOKIE, PageVisit, Visit

router = APIRouter()

_COOKIE = "translation"
# Stored when the user hides the translation; no cookie means the interface's language.
_NONE = "none"
_BEFORE_THE_ANSWER = ("title", "text", *FOLLOW_UPS.values())


class Described(Protocol):
    """A type of violence, or a match's copy of one."""

    @property
    def key(self) -> str: ...
    @property
    def name(self) -> Mapping[str, str]: ...
    @property
    def description(self) -> Mapping[str, str]: ...


@dataclass(frozen=True)
class Translated:
    """What the macros in library/components.html show."""

    offered: Offered
    types: Mapping[str, Described]
    answered: bool
    chosen: str  # the device's language, which this scenario may lack
    address: str  # of the page
    # A class's, on the projector. They all show at once, so only the scenario is translated.
    class_languages: tuple[str, ...] = ()

    def shows(self, code: str) -> bool:
        return code in (self.class_languages or (self.chosen,))

    @property
    def languages(self) -> list[Language]:
        """The languages on offer, with the interface's own first."""
        codes = sorted(self.offered.translations, key=lambda code: code not in LANGUAGES)
        return [language_of(code) for code in codes]

    @property
    def model_written(self) -> list[str]:
        return [code for code, each in self.offered.translations.items() if each.model_written]

    @property
    def is_shown(self) -> bool:
        return self.chosen in self.offered.translations

    @property
    def choice_key(self) -> Hashable:
        """For a cached block that shows the choice of language."""
        return self.address, self.chosen, *self.offered.translations, tuple(self.model_written)

    @property
    def terms_key(self) -> Hashable:
        """For a cached block that shows the strategies or the words of a turn."""
        return self.offered.terms_hash, self.chosen, self.class_languages

    @property
    def types_key(self) -> Hashable:
        """For a cached block that shows the types of violence."""
        texts = (
            (kind.key, *kind.name.items(), *kind.description.items())
            for kind in self.types.values()
        )
        return self.terms_key, hash(tuple(texts))

    @property
    def texts_key(self) -> Hashable:
        """For a cached block that shows the scenario's own fields, and perhaps terms."""
        return self.terms_key, self.offered.texts_hash, self.answered

    def word(self, part: str, strategy: str = "") -> str:
        """One of the words in turn_words.py, in the interface's language."""
        return self._wording(part, strategy, current_language())

    def passages(self, part: str, key: str = "") -> Iterator[tuple[Language, str]]:
        if key or part not in FIELDS:
            yield from self.term({each: self._wording(part, key, each) for each in LANGUAGES})
            return
        if not self.answered and part not in _BEFORE_THE_ANSWER:
            return
        for code, translation in self.offered.translations.items():
            if text := translation.texts.get(part):
                yield _passage(code, text)

    def term(self, texts: Mapping[str, str]) -> Iterator[tuple[Language, str]]:
        """The translations of a term, which is given in the interface's languages."""
        for code in () if self.class_languages else self.offered.translations:
            if code in LANGUAGES:
                text = texts.get(code)
            else:
                text = self.offered.terms.get(code, {}).get(texts.get(SWEDISH, ""))
            if text and text != localized(texts):
                yield _passage(code, text)

    def _wording(self, part: str, key: str, language: str) -> str:
        if part in ("name", "description"):
            return str(getattr(self.types[key], part).get(language, ""))
        if key:
            return strategy_texts(key, language)[part]
        return turn_texts(language).get(part) or help_texts(language)[part]


def _passage(code: str, text: str) -> tuple[Language, str]:
    return language_of(code)._replace(direction=direction_of(text)), text


def translations_for(
    visit: PageVisit,
    revision_id: int,
    types: Iterable[Described] = (),
    *,
    answered: bool = False,
    dealt: bool = False,
) -> Translated:
    """Until it is `answered`, only a scenario's title, text and follow-ups can be shown."""
    offered = recently_offered(visit.database, revision_id, refresh=not visit.is_htmx, dealt=dealt)
    return _translated(visit, offered, types, answered)


def translations_for_many(
    visit: PageVisit,
    revision_ids: Collection[int],
    types: Collection[Described] = (),
    *,
    answered: bool = False,
) -> dict[int, Translated]:
    found = read_offered(visit.database, revision_ids)
    return {each: _translated(visit, offered, types, answered) for each, offered in found.items()}


def translations_of_terms(visit: PageVisit) -> Translated:
    """For a page with no scenario. It offers every language that has terms."""
    with visit.database.read() as session:
        terms = read_terms(session)
    offered = {
        code: Translation({}, {}, model_written=code in shipped_terms())
        for code in (*LANGUAGES, *sorted(terms))
        if code != SWEDISH
    }
    return _translated(visit, Offered(offered, terms), (), answered=False)


def _translated(
    visit: PageVisit, offered: Offered, types: Iterable[Described], answered: bool
) -> Translated:
    interface = current_language()
    chosen = visit.request.cookies.get(_COOKIE) or (_NONE if interface == SWEDISH else interface)
    address = visit.request.app.state.site.links.address_of(visit.request)
    return Translated(offered, {kind.key: kind for kind in types}, answered, chosen, address)


def remember_language(visit: PageVisit, response: Response, code: str) -> None:
    visit.set_cookie(response, _COOKIE, language_code(code) or _NONE, LONGEST_COOKIE)


@router.get("/oversattning")
async def choose_translation(visit: Visit, code: str = "", back: str = "") -> Response:
    response = visit.redirect_to(visit.nearest_page(back))
    remember_language(visit, response, code)
    return response
