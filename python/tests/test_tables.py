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


def test_a_loser_who_can_repeat_a_third_time_draws():
    board = played("chess", "Ra2 Kd5 Ra1 Ke5 Ra2 Kd5 Ra1", "8/8/8/4k3/8/8/8/R3K3 w")
    tables = Tables()
    assert tables.probe(board.copy(stack=False)).wdl == -1
    assert tables.probe(board) == DRAW
    best, second, *_ = tables.moves(board)
    assert (best, second[1].wdl) == ((Move.from_uci("d5e5"), DRAW), -1)


def test_a_winner_avoids_the_third_repetition():
    board, tables = played("chess", "Kd5 Ra1 Ke5 Ra2 " * 2, "8/8/8/4k3/8/8/R7/4K3 b"), Tables()
    board.pop()
    assert dict(tables.moves(board))[Move.from_uci("a1a2")] == DRAW
    assert tables.probe(board).wdl == 1
    while moves := tables.moves(board):
        board.push(moves[0][0])
    assert board.result() == "1-0"


def test_a_table_draw_has_certain_chances():
    [line] = Engine(tables=Tables()).analyse(Board("conversion", "7k/8/8/7P/8/8/8/4K3 w"), depth=4)
    assert (line.cp, line.wdl) == (0, (0, 1000, 0))
