"""The game to print: our board, its cards and a rule sheet, from the deck that the screen uses."""

from fastapi import APIRouter, Response

from app.db.tables.library import Character
from app.library.lists import in_use
from app.matches.board.cards import printed_view
from app.rules.board.cards import Deck
from app.rules.board.state import COLUMNS, SCENARIO_SQUARES, SQUARES
from app.web.visit import Visit

router = APIRouter()


@router.get("/skriv-ut-spelet")
def print_box(visit: Visit, save_ink: bool = False) -> Response:
    deck: Deck = visit.request.app.state.board_deck
    with visit.database.read() as session:
        characters = in_use(session, Character)
    return visit.render(
        "matches/board/box.html",
        cards=[printed_view(card) for card in deck.cards()],
        characters=characters,
        rows=[SQUARES[start : start + COLUMNS] for start in SQUARES[::COLUMNS]],
        scenario_squares=SCENARIO_SQUARES,
        site_address=visit.origin + visit.settings.base_path,
        save_ink=save_ink,
    )
