"""What a program written for python-chess expects of boards and moves."""

import copy
import pickle

import pytest
from conftest import played

import dilaram
from dilaram import BLACK, WHITE, Board, Engine, Move, Termination, pgn


@pytest.mark.parametrize(
    ("variant", "fen", "termination", "is_checkmate", "is_stalemate"),
    [
        ("chess", "k7/2K5/8/8/8/4B3/8/8 b", Termination.INSUFFICIENT_MATERIAL, False, True),
        ("shatranj", "k6R/8/1K6/8/8/8/8/8 b", Termination.BARE_KING, True, False),
        ("shatranj", "k7/1R6/1K6/8/8/8/8/8 b", Termination.BARE_KING, False, True),
        ("shatranj", "k6R/8/8/1K6/8/8/8/8 b", Termination.BARE_KING, False, False),
    ],
)
def test_mate_and_stalemate_describe_the_position(variant, fen, termination, is_checkmate, is_stalemate):
    board = Board(variant, fen)
    assert board.outcome().termination is termination
    assert (board.is_checkmate(), board.is_stalemate()) == (is_checkmate, is_stalemate)


@pytest.mark.parametrize(
    ("call", "exception"),
    [
        (lambda board: board.push_san("Qd4"), dilaram.IllegalMoveError),
        (lambda board: board.parse_san("a8"), dilaram.IllegalMoveError),
        (lambda board: board.push_uci("a1h8"), dilaram.IllegalMoveError),
        (lambda board: board.push(Move(0, 63)), dilaram.IllegalMoveError),
        (lambda board: board.san(Move(0, 63)), dilaram.IllegalMoveError),
        (lambda board: board.variation_san([Move(0, 63)]), dilaram.IllegalMoveError),
        (lambda board: Engine().analyse(board, depth=1, root_moves=[Move(0, 63)]), dilaram.IllegalMoveError),
        (lambda board: board.push_san("Nd2"), dilaram.AmbiguousMoveError),
        (lambda board: board.push_san("what"), dilaram.InvalidMoveError),
        (lambda board: board.parse_uci("Nbd2"), dilaram.InvalidMoveError),
        (lambda board: Move.from_uci("e9e4"), dilaram.InvalidMoveError),
    ],
)
def test_a_bad_move_raises_the_same_exception(call, exception):
    with pytest.raises(exception) as raised:
        call(Board("chess", "7k/P7/8/8/8/8/8/KN3N2 w"))
    assert isinstance(raised.value, ValueError)
    # A pool of processes sends exceptions back as pickles.
    assert type(pickle.loads(pickle.dumps(raised.value))) is exception


def test_numbers_serve_as_colors_and_flags():
    board = played("chess", "h4 a6 Rh3")
    assert (board.king(1), board.king(0), Board("chaturanga").has_leap(1)) == (dilaram.E1, dilaram.E8, True)
    assert [board.has_kingside_castling_rights(color) for color in (1, 0)] == [False, True]
    assert (board.has_queenside_castling_rights(1), board.has_castling_rights(1)) == (True, True)
    assert Board.from_pieces("chess", board.piece_map(), 0).turn is BLACK
    assert (board.result(claim_draw=1), board.svg(flipped=1)) == ("*", board.svg(flipped=True))
    with pytest.raises(TypeError):
        board.king("white")


@pytest.mark.parametrize(("stack", "kept"), [(True, 4), (False, 0), (0, 0), (1, 1), (3, 3), (9, 4)])
def test_a_copy_keeps_the_last_moves(stack, kept):
    board = played("chess", "e4 e5 -- d5")
    other = board.copy(stack=stack)
    assert (other, other.move_stack) == (board, board.move_stack[4 - kept :])
    for _ in range(kept):
        assert other.pop() == board.pop()
    assert other.root() == board


def test_a_null_move_passes_the_turn():
    board, null = played("chess", "e4"), Move.null()
    assert (bool(null), bool(board.peek()), null.uci(), board.san(null)) == (False, True, "0000", "--")
    assert null == Move.from_uci("0000") == board.parse_uci("0000") == pickle.loads(pickle.dumps(null))
    assert (null in board.legal_moves, board.is_legal(null), board.is_capture(null)) == (False, False, False)
    assert board.variation_san([null, Move.from_uci("d2d4")]) == "1... -- 2. d4"
    board.push(null)
    assert board.fen() == "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"
    assert Engine().play(board, depth=1) in board.legal_moves
    assert pickle.loads(pickle.dumps(board)).move_stack == [Move.from_uci("e2e4"), null]
    assert (board.root(), board.peek(), board.pop(), board) == (
        Board("chess"),
        null,
        null,
        played("chess", "e4"),
    )
    with pytest.raises(dilaram.IllegalMoveError, match="in check"):
        played("chess", "e4 f5 Qh5+ --")


def test_queries_on_squares_and_moves():
    board = played("chess", "e4 a6 e5 a5 Nf3 a4 Be2 d5")
    assert [board.uci(move) for move in board.legal_moves if board.is_en_passant(move)] == ["e5d6"]
    assert [board.uci(move) for move in board.legal_moves if board.is_castling(move)] == ["e1g1"]
    squares = [dilaram.F3, dilaram.D5, dilaram.H5]
    assert list(map(board.piece_type_at, squares)) == [dilaram.KNIGHT, dilaram.PAWN, None]
    assert list(map(board.color_at, squares)) == [WHITE, BLACK, None]
    assert (board.san_and_push(Move.from_uci("e1g1")), board.ply()) == ("O-O", 9)
    assert board.board_fen() == "rnbqkbnr/1pp1pppp/8/3pP3/p7/5N2/PPPPBPPP/RNBQ1RK1"
    board.clear_stack()
    assert (board.move_stack, board.ply()) == ([], 9)
    board.reset()
    assert board == Board("chess")
    assert [played("chess", "Nf3 Nf6 Ng1 Ng8").is_repetition(count) for count in (2, 3)] == [True, False]
    assert (dilaram.square_mirror(dilaram.B2), dilaram.square_distance(dilaram.B2, dilaram.E3)) == (
        dilaram.B7,
        3,
    )


@pytest.mark.parametrize("variant", dilaram.VARIANTS)
def test_every_board_has_what_chess_engine_asks_of_one(variant):
    board = Board(variant)
    for other in [
        board,
        board.copy(stack=False),
        board.root(),
        copy.deepcopy(board),
        pickle.loads(pickle.dumps(board)),
        Board.from_pieces(variant, board.piece_map()),
        pgn.Game.from_board(board).board(),
    ]:
        assert isinstance(other, Board)
        assert (type(other).uci_variant, other.chess960) == (variant, False)
        assert other.fen(shredder=False, en_passant="fen") == other.fen()
    move = next(iter(board.legal_moves))
    assert board.parse_xboard(board.san(move)) == board.push_xboard(board.xboard(move)) == move


def test_xboard_has_its_own_names():
    assert [type(Board(name)).xboard_variant for name in ["chess", "shatranj"]] == ["normal", "shatranj"]


def test_a_board_cannot_be_subclassed():
    with pytest.raises(TypeError, match="cannot be subclassed"):
        type("MyBoard", (Board,), {})
