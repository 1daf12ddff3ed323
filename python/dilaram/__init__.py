"""Rules, an engine and a solver for shatranj, chaturanga, chess and the co-chess family."""

from . import epd as epd
from . import pgn as pgn
from ._native import VARIANTS as VARIANTS
from ._native import AmbiguousMoveError as AmbiguousMoveError
from ._native import Board as Board
from ._native import Engine as Engine
from ._native import IllegalMoveError as IllegalMoveError
from ._native import InvalidMoveError as InvalidMoveError
from ._native import LegalMoves as LegalMoves
from ._native import Move as Move
from ._native import Tables as Tables
from ._native import __version__ as __version__
from ._native import solve as solve
from ._problems import Attack as Attack
from ._problems import Defence as Defence
from ._problems import Report as Report
from ._problems import Solution as Solution
from ._problems import solve_problem as solve_problem
from ._squares import *  # noqa: F403
from ._values import BISHOP as BISHOP
from ._values import BLACK as BLACK
from ._values import COLORS as COLORS
from ._values import KING as KING
from ._values import KNIGHT as KNIGHT
from ._values import PAWN as PAWN
from ._values import PIECE_TYPES as PIECE_TYPES
from ._values import QUEEN as QUEEN
from ._values import ROOK as ROOK
from ._values import WHITE as WHITE
from ._values import Effect as Effect
from ._values import Line as Line
from ._values import Outcome as Outcome
from ._values import Piece as Piece
from ._values import Proof as Proof
from ._values import TableResult as TableResult
from ._values import Termination as Termination
