"""Boards and self-play files as NumPy arrays."""

import numpy as np
import pytest
from conftest import ROOT, played, random_board

import dilaram
from dilaram import Board, Move, Piece, arrays

SELF_PLAY = ROOT / "tests/tools/data/chaturanga-v1.dat"


def test_planes_show_every_piece():
    boards = [random_board(variant, seed=4, plies=60) for variant in dilaram.VARIANTS]
    expected = np.zeros((len(boards), 13, 8, 8), bool)
    for planes, board in zip(expected, boards, strict=True):
        for square, piece in board.piece_map().items():
            place = dilaram.square_rank(square), dilaram.square_file(square)
            planes[piece.piece_type - 1 + 6 * (not piece.color)][place] = True
            planes[12][place] = piece.overloaded
    assert expected[:, 12].any()
    for source, planes in [
        (boards, expected),
        (np.array(boards), expected),
        (np.array([boards, boards]), [expected, expected]),
        (boards[5], expected[5]),
        (arrays.positions(boards)[5], expected[5]),
    ]:
        assert np.array_equal(arrays.planes(source), planes)
    assert arrays.planes([]).shape == (0, 13, 8, 8)
    with pytest.raises(TypeError, match="not an array of float64"):
        arrays.planes(np.zeros(3))


def test_a_piece_takes_numpys_values():
    assert Piece(np.int8(6), np.True_).color is True


def test_positions_have_the_rights_and_the_clock():
    boards = [played("chess", "h4 a6 Rh3 Ra7 h5 g5"), Board("chaturanga", "4k3/8/8/8/8/8/8/R3K3 b k - 17 30")]
    records = arrays.positions(boards)
    assert records["castling"].tolist() == [[[False, True], [True, False]], [[False, False], [False, False]]]
    assert records["leap"].tolist() == [[False, False], [False, True]]
    assert records[["turn", "ep_square", "halfmove_clock"]].tolist() == [
        (True, dilaram.G6, 0),
        (False, -1, 17),
    ]
    assert records["pieces"][0, 7].tolist() == [0, -2, -3, -5, -6, -3, -2, -4]


def test_self_play_is_read_whole():
    variant, records = arrays.read_self_play(SELF_PLAY)
    assert (variant, len(records), set(records["game"])) == ("chaturanga", 519, {0, 1, 2, 3})
    first, second = records[:2]
    pieces = {
        square: Piece(abs(piece), piece > 0)
        for square, piece in enumerate(first["pieces"].ravel().tolist())
        if piece
    }
    board = Board.from_pieces(variant, pieces, bool(first["turn"]))
    board.push(Move(first["from_square"], first["to_square"]))
    assert np.array_equal(arrays.planes(board), arrays.planes(second))
    assert np.corrcoef(records["score"].clip(-1000, 1000), records["result"])[0, 1] > 0.3


def test_a_damaged_file_is_refused(tmp_path):
    data = bytearray(SELF_PLAY.read_bytes())
    data[200] ^= 1
    (tmp_path / "bad.dat").write_bytes(data)
    with pytest.raises(ValueError, match=r"bad\.dat.*the game at byte \d+ is damaged"):
        arrays.read_self_play(tmp_path / "bad.dat")
