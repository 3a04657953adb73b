"""Ishavsspelet in the log of moves, and on the device."""

from app.ishav.rules.deal import Setup
from app.ishav.rules.game import apply, start
from app.ishav.rules.moves import Move
from app.ishav.rules.state import State
from app.movelog import Game, MoveLog
from app.play.device import GameCookie

IshavGame = Game[Setup, State, Move]

GAMES = MoveLog("ishavsspelet", Setup, Move, start, apply)

_COOKIE = "ishav"
DEVICE = GameCookie(_COOKIE, GAMES)
