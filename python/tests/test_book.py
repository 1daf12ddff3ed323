"""Reading opening books."""

import pytest
from conftest import ROOT

import dilaram

FILE = ROOT / "tests/tools/data/book-v1.book"


@pytest.mark.parametrize("variant", dilaram.VARIANTS)
def test_the_built_in_book_gives_legal_moves_best_first(variant):
    book, board = dilaram.Book(), dilaram.Board(variant)
    moves = book.moves(board)
    assert len(moves) >= 3
    assert all(known.move in board.legal_moves and known.pv[0] == known.move for known in moves)
    assert [known.cp for known in moves] == sorted((known.cp for known in moves), reverse=True)
    assert book.pick(board, seed=7) == book.pick(board, seed=7)
    assert book.pick(board) in [known.move for known in moves]


def test_a_file_gives_its_games():
    book, board = dilaram.Book(FILE), dilaram.Board("transchess")
    played = [(str(known.move), known.games, known.results) for known in book.moves(board) if known.games]
    assert played == [("e2e4", 1, (1, 0, 0))]
    assert [game.headers["Result"] for game in book.games(board)] == ["1-0"]
    assert book.games(board, limit=0) == []


def test_a_wrong_file_or_game_is_refused():
    with pytest.raises(FileNotFoundError):
        dilaram.Book(ROOT / "missing.book")
    with pytest.raises(ValueError, match="not a Dilaram book"):
        dilaram.Book(ROOT / "README.md")
    with pytest.raises(ValueError, match="of transchess, not of chess"):
        dilaram.Book(FILE).moves(dilaram.Board("chess"))
    assert dilaram.Book().pick(dilaram.Board("chess:effect=remove")) is None
