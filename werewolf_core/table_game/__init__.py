"""The game as people play it: a judge who applies the rules, and players who decide."""

from werewolf_core.table_game.built_in import BuiltIn
from werewolf_core.table_game.house_rules import PAPER_GAME, TABLE_GAME, HouseRules
from werewolf_core.table_game.judge import Game, IllegalMove, play_many
from werewolf_core.table_game.seats import Board, Player, Speech, View

__all__ = [
    "PAPER_GAME",
    "TABLE_GAME",
    "Board",
    "BuiltIn",
    "Game",
    "HouseRules",
    "IllegalMove",
    "Player",
    "Speech",
    "View",
    "play_many",
]
