"""Games as trees of moves, read from PGN and written to it."""

from ._nodes import ChildNode, Game, GameNode

# Pickles of version 1 look for these two functions here.
from ._pickling import _descend as _descend
from ._pickling import _unpickle as _unpickle
from ._reading import read_game, read_games

__all__ = ["ChildNode", "Game", "GameNode", "read_game", "read_games"]

NAG_GOOD_MOVE = 1
NAG_MISTAKE = 2
NAG_BRILLIANT_MOVE = 3
NAG_BLUNDER = 4
NAG_SPECULATIVE_MOVE = 5
NAG_DUBIOUS_MOVE = 6
