"""Building and probing the endgame tables."""

import pytest
from conftest import FERZES, REPETITION, played

from dilaram import Board, Engine, Move, TableResult, Tables

DRAW = TableResult(0, None, True)


def test_tables_are_built_as_needed_and_read_from_a_folder(tmp_path, caplog):
    board = Board("shatranj", FERZES)
    assert Tables().probe(board) == TableResult(1, 53, exact=True)
    assert "building the KQvKQ table" in caplog.text

    tables = Tables(tmp_path / "cache/dilaram/tables")
    assert Engine(tables=tables).analyse(board, depth=1)[0].mate == 27
    assert (tables.probe(Board()), tables.moves(Board())) == (None, None)
    while moves := tables.moves(board):
        assert moves[0][1] == tables.probe(board)
        board.push(moves[0][0])
    assert (len(board.move_stack), board.result(), tables.probe(board)) == (
        53,
        "1-0",
        TableResult(-1, 0, True),
    )


def test_the_tables_see_a_draw_by_repetition():
    board = played("shatranj", REPETITION, FERZES)
    assert (Tables().probe(board), Tables().moves(board)) == (TableResult(0, None, True), [])


@pytest.mark.parametrize("variant", ["shatranj", "shatranj-leap"])
def test_an_ending_that_needs_no_file_has_its_result(variant):
    board = Board(variant, "8/8/8/8/8/8/1k6/R3K3 b")
    assert Tables().probe(board) == DRAW
    assert Tables().moves(board)[0] == (Move.from_uci("b2a1"), DRAW)
