"""The pickles in `data/` were made by earlier builds of the package, and must open in every later one."""

import pickle
from pathlib import Path

import pytest
from conftest import ABU_NAIM, played

from dilaram import (
    A5,
    Board,
    Effect,
    IllegalMoveError,
    Line,
    Move,
    Outcome,
    Piece,
    Proof,
    TableResult,
    Termination,
)


def load(name):
    return pickle.loads((Path(__file__).parent / "data" / f"{name}.pickle").read_bytes())


def test_pickles_of_version_1_open_whole():
    board, move, game, node, *values = load("version-1")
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


def test_the_released_boards_and_moves_open_whole():
    saved = load("release-0.1.0")
    transchess = Board("transchess")
    transchess.push_uci("g1f3,f1d5")
    expected = [
        played("shatranj", "Nh5+ Rxh5", ABU_NAIM),
        played("shatranj-leap", "e3"),
        played("chaturanga", "Nf3 Nf6 Ng1 Ng8 " * 2),
        played("chess", "e4 a6 e5 d5"),
        played("conversion", "e4 d6 d4 c6 Bg5 Qa5+ Ba6"),
        played("overload", "Ba6", "7k/8/8/q5B1/8/8/8/4KB2 w"),
        transchess,
    ]
    for board, same in zip(saved["boards"], expected, strict=True):
        assert (board, board.root(), board.move_stack) == (same, same.root(), same.move_stack)
    assert [move.uci() for move in saved["moves"]] == ["a7a8n", "g1f3,f1d5"]


def test_the_released_games_open_whole():
    saved = load("release-0.1.0")
    game = saved["game"]
    assert [game.headers[tag] for tag in ["White", "Variant", "Opening"]] == ["Gödel", "conversion", "x"]
    assert str(game).endswith("{Before.} 1. e4! $14 {One. Two.} ({Or} 1. d4 d5 (1... Nf6)) 1... e5 1-0")
    assert game.nags == {7}
    assert saved["node"] is game.variations[1].variations[1]
    # That release let a program add an illegal move.
    typo = saved["illegal_game"].next()
    assert (typo.uci(), typo.comments) == ("e2e5", ["typo"])
    with pytest.raises(IllegalMoveError):
        typo.san()


def test_the_released_values_open_whole():
    saved = load("release-0.1.0")
    line = played("shatranj", "Nh5+ Rxh5 Rxg6+ Kxg6 Re6#", ABU_NAIM).move_stack
    assert saved["piece"] == Piece.from_symbol("q~")
    assert saved["effect"] == Effect("overloaded", A5, A5, Piece.from_symbol("q"), saved["piece"])
    assert saved["outcome"] == Outcome(Termination.THREEFOLD_REPETITION, None)
    assert saved["terminations"] == list(Termination)
    assert saved["line"] == Line(line, None, 3, (1000, 0, 0), 12, 1, 1489, 0.115053974)
    assert saved["proof"] == Proof(True, 3, line, True, [], True)
    assert saved["table_result"] == TableResult(1, 53, True)
