"""Translations as a page shows them beside a scenario, and the device's choice of language."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Protocol

from fastapi import APIRouter, Response

from app.i18n import SWEDISH, Language, _, current_language, language_of, speaking
from app.languages import direction_of, language_code
from app.library.translations import Offered, read_offered, recently_offered
from app.rules import Strategy
from app.settings import LANGUAGES
from app.web.visit import LONGEST_COOKIE, PageVisit, Visit

router = APIRouter()

_COOKIE = "translation"
_NONE = "none"  # a choice too, since the interface's language is shown until one is made
_BEFORE_THE_ANSWER = ("title", "text")


class Described(Protocol):
    """A type of violence, or a match's copy of one."""

    @property
    def key(self) -> str: ...
    @property
    def name(self) -> Mapping[str, str]: ...
    @property
    def description(self) -> Mapping[str, str]: ...


def strategy_texts(strategy: str, language: str) -> dict[str, str]:
    """In one of the interface's languages."""
    with speaking(language):
        name, meaning = {
            Strategy.DIRECT: (_("Direkt aktion"), _("Säg stopp, eller gå till den som är utsatt.")),
            Strategy.DISTRACT: (_("Distraktion"), _("Avbryt det som händer med något annat.")),
            Strategy.COOPERATE: (_("Kooperation"), _("Ta hjälp av kompisar eller en vuxen.")),
            Strategy.AFTERWARDS: (
                _("Efter situation"),
                _("Fråga hur personen mår, eller berätta för någon efteråt."),
            ),
        }[Strategy(strategy)]
    return {"strategy": name, "meaning": meaning}


@dataclass(frozen=True)
class Translated:
    """What the macros in library/components.html show."""

    offered: Offered
    types: Mapping[str, Described]
    answered: bool
    chosen: str  # the device's language, which this scenario may lack
    address: str  # of the page

    @property
    def languages(self) -> list[Language]:
        """The interface's own first."""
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
    def strategies_key(self) -> Hashable:
        """For a cached block that shows the strategies."""
        return self.offered.terms_hash, self.chosen

    @property
    def types_key(self) -> Hashable:
        """For a cached block that shows the types of violence."""
        texts = (
            (kind.key, *kind.name.items(), *kind.description.items())
            for kind in self.types.values()
        )
        return self.strategies_key, hash(tuple(texts))

    @property
    def texts_key(self) -> Hashable:
        """For a cached block that shows the scenario's own fields, and perhaps the strategies."""
        return self.strategies_key, self.offered.texts_hash, self.answered

    def passages(self, part: str, key: str = "") -> Iterator[tuple[Language, str]]:
        for code, translation in self.offered.translations.items():
            if key:
                text = self._term(part, key, code)
            else:
                withheld = not self.answered and part not in _BEFORE_THE_ANSWER
                text = None if withheld else translation.texts.get(part)
            if text:
                yield language_of(code)._replace(direction=direction_of(text)), text

    def _term(self, part: str, key: str, code: str) -> str | None:
        def written_in(language: str) -> str:
            if part in ("name", "description"):
                return str(getattr(self.types[key], part).get(language, ""))
            return strategy_texts(key, language)[part]

        if code == current_language():
            return None  # the page says it already
        if code in LANGUAGES:
            return written_in(code)
        return self.offered.terms.get(code, {}).get(written_in(SWEDISH))


def translations_for(
    visit: PageVisit,
    revision_id: int,
    types: Iterable[Described] = (),
    *,
    answered: bool = False,
    dealt: bool = False,
) -> Translated:
    """Until it is `answered`, only a scenario's title and text can be shown."""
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
