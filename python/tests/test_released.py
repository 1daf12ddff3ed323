"""`data/version-1.pickle` was made by the first release of the package, and must open in every later one."""

import pickle
from pathlib import Path

from dilaram import Effect, Line, Move, Outcome, Piece, Proof, TableResult, Termination


def test_pickles_of_version_1_open_whole():
    board, move, game, node, *values = pickle.loads(
        (Path(__file__).parent / "data/version-1.pickle").read_bytes()
    )
    assert (board.variant, [move.uci() for move in board.move_stack]) == ("transchess", ["g1f3,f1d5", "a7a6"])
    assert move == board.move_stack[0]
    assert game.headers["White"] == "A"
    assert str(game).endswith("{x} 1. e4! {y} ({z} 1. d4) 1... e5 *")
    assert node is game.variations[1]
    bishop = Piece.from_symbol("B")
    assert values == [
        Piece.from_symbol("r~"),
        Outcome(Termination.BARE_KING, True),
        Effect("transported", 5, 35, bishop, bishop),
        Line([Move(8, 16)], 5, None, (1, 2, 997), 3, 1, 40, 0.5),
        Proof(True, 1, [Move(0, 56)], True, [Move(1, 57)], True),
        TableResult(1, 53, True),
    ]
