"""The plain values that the native part returns. Pickles name these classes, so they stay in this module."""

from __future__ import annotations

import enum
from dataclasses import dataclass, field
from typing import Final

from ._native import Move

WHITE: Final = True
BLACK: Final = False
COLORS: Final = (WHITE, BLACK)
# In the shatranj family BISHOP is the alfil, and QUEEN the ferz.
PIECE_TYPES: Final = range(1, 7)
PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = PIECE_TYPES

_LETTERS: Final = dict(enumerate("pnbrqk", PAWN))
_TYPES: Final = {letter: piece_type for piece_type, letter in _LETTERS.items()}


@dataclass(frozen=True, repr=False)
class Piece:
    piece_type: int
    color: bool
    overloaded: bool = False

    def __post_init__(self) -> None:
        if self.piece_type not in _LETTERS:
            raise ValueError(f"a piece type must be from {PAWN} to {KING}, not {self.piece_type!r}")
        if self.color not in COLORS:
            raise ValueError(f"a color must be WHITE or BLACK, not {self.color!r}")
        if self.overloaded not in (True, False):
            raise ValueError(f"overloaded must be True or False, not {self.overloaded!r}")
        # They may have come as 0 and 1, or as NumPy's values.
        for name, plain in [("piece_type", int), ("color", bool), ("overloaded", bool)]:
            object.__setattr__(self, name, plain(getattr(self, name)))

    @classmethod
    def from_symbol(cls, symbol: str) -> Piece:
        """Reads a piece as it is written in a FEN: `N`, `q`, `r~`."""
        letter = symbol.removesuffix("~")
        if not letter.isascii() or letter.lower() not in _TYPES:
            raise ValueError(f"{symbol!r} is not the symbol of a piece")
        return cls(_TYPES[letter.lower()], letter.isupper(), letter != symbol)

    def symbol(self) -> str:
        letter = _LETTERS[self.piece_type]
        return (letter.upper() if self.color else letter) + ("~" if self.overloaded else "")

    def __str__(self) -> str:
        return self.symbol()

    def __repr__(self) -> str:
        return f"Piece.from_symbol({self.symbol()!r})"


class Termination(enum.Enum):
    CHECKMATE = "Checkmate"
    STALEMATE = "Stalemate"
    BARE_KING = "BareKing"
    INSUFFICIENT_MATERIAL = "InsufficientMaterial"
    MOVE_CLOCK = "MoveClock"
    FIFTY_MOVES = MOVE_CLOCK
    THREEFOLD_REPETITION = "Repetition"


@dataclass(frozen=True)
class Outcome:
    termination: Termination
    winner: bool | None
    """None for a draw."""

    def result(self) -> str:
        return "1/2-1/2" if self.winner is None else "1-0" if self.winner else "0-1"


@dataclass(frozen=True)
class Effect:
    """What a move does to one piece on a co-square."""

    name: str
    """`converted`, `overloaded`, `restored`, `transported` or `removed`."""
    from_square: int
    to_square: int
    before: Piece
    after: Piece


@dataclass(frozen=True)
class Line:
    """A line of play. Its scores are for the side to move, and one of `cp` and `mate` is None."""

    pv: list[Move]
    cp: int | None
    mate: int | None
    """A win in this many moves, or a loss if it is negative."""
    wdl: tuple[int, int, int]
    """The chances of a win, a draw and a loss, in thousandths."""
    depth: int
    multipv: int
    """1 for the best line, 2 for the next, and so on."""
    nodes: int
    time: float


@dataclass(frozen=True)
class BookMove:
    """A book move, scored for the side that plays it. Without analysis, `cp` and `mate` are None."""

    move: Move
    cp: int | None
    mate: int | None
    depth: int
    pv: list[Move]
    games: int
    results: tuple[int, int, int]
    """How many of those games White won, how many were drawn, and how many Black won."""


@dataclass(frozen=True)
class Proof:
    won: bool | None
    """None if the search reached a limit before it proved either answer."""
    moves: int | None
    """The length of the win, or the length up to which there is no win. None if there is none at all."""
    line: list[Move] = field(default_factory=list)
    is_shortest: bool = False
    cooks: list[Move] = field(default_factory=list)
    has_all_cooks: bool = False


@dataclass(frozen=True)
class TableResult:
    wdl: int
    """1 for a win, 0 for a draw and -1 for a loss."""
    plies: int | None
    """The distance to the end of the game. None for a draw."""
    exact: bool
    """If false, the winner may need more plies, in order to reset the move clock on the way."""
