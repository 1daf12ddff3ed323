"""Boards, moves and pieces."""

import copy
import itertools
import pickle
from xml.etree import ElementTree

import pytest
from conftest import CROWD, ROOT, played, random_board

import dilaram
from dilaram import BLACK, WHITE, Board, Effect, Move, Outcome, Piece, Termination

every_game = pytest.mark.parametrize("variant", dilaram.VARIANTS)
THREAT = "7k/8/8/8/8/2n5/P7/n3K3"


def perft(board, depth):
    if depth == 1:
        return board.legal_moves.count()
    total = 0
    for move in board.legal_moves:
        board.push(move)
        total += perft(board, depth - 1)
        board.pop()
    return total


@every_game
def test_legal_moves_give_the_known_counts(variant):
    lines = (ROOT / f"movegen/tests/data/perft/{variant}.txt").read_text().splitlines()
    cases = [line.split(";") for line in lines if not line.startswith("#")]
    assert len(cases) > 10
    for fen, counts in cases:
        for depth, count in enumerate(map(int, counts.split()), 1):
            if count < 10_000:
                assert perft(Board(variant, fen), depth) == count, fen


@every_game
def test_a_game_is_replayed_in_each_notation_and_taken_back(variant):
    board = random_board(variant, seed=1, plies=2000)
    by_san, by_uci, fens = board.root(), board.root(), []
    for move in board.move_stack:
        fens.append(by_san.fen())
        assert move in by_san.legal_moves
        assert by_san.push_san(by_san.san(move)) == by_uci.push_uci(move.uci()) == Move.from_uci(move.uci())
    assert by_san == by_uci == board
    assert board.outcome().result() == board.result() != "*"
    for move, fen in zip(board.move_stack[::-1], fens[::-1], strict=True):
        assert (board.peek(), board.pop(), board.fen()) == (move, move, fen)
    with pytest.raises(IndexError):
        board.pop()


def test_legal_moves_are_lazy_and_follow_the_board():
    board = Board("transchess", CROWD)
    moves = board.legal_moves
    assert len(set(itertools.islice(moves, 1000))) == 1000
    assert moves
    assert repr(moves).endswith(", ...)>")
    assert "e2e4" not in moves
    board.set_fen("k7/8/1Q6/8/8/8/8/K7 b")
    assert (bool(moves), list(moves), moves.count(), repr(moves)) == (False, [], 0, "<LegalMoves ()>")


def test_a_long_list_of_moves_misses_none():
    moves = Board("transchess", "k2N4/1N6/p6q/6N1/N2K3q/PP4Nq/2N3P1/2q2q2 w").legal_moves
    listed = list(moves)
    assert len(listed) == len(set(listed)) == moves.count() == 44_639


def test_steps_make_up_a_move_in_any_order():
    board = Board("transchess", "4k3/8/8/4p3/8/8/8/3QK2R w K")
    move = board.parse_uci("d1h5,e5a3,h1d1")
    first, rook, pawn = move.steps
    assert (first.from_square, first.to_square, first.promotion) == (dilaram.D1, dilaram.H5, None)
    assert rook in board.legal_steps([first])
    assert board.legal_steps([move]) == []
    assert Move.from_steps([first, pawn, rook]) == move
    assert not board.is_legal(first)


@pytest.mark.parametrize(
    ("variant", "fen", "moves", "termination", "winner"),
    [
        ("chess", None, "f3 e5 g4 Qh4", Termination.CHECKMATE, BLACK),
        ("chess", "k7/8/8/1Q6/8/8/8/K7 w", "Qb6", Termination.STALEMATE, None),
        ("shatranj", "k7/7p/2K4P/8/8/8/8/1R6 w", "Rb7", Termination.STALEMATE, WHITE),
        ("shatranj", "k7/8/8/7p/8/8/8/K6R w", "Rxh5", Termination.BARE_KING, WHITE),
        ("chess", "k7/8/8/8/8/8/r7/K7 w", "Kxa2", Termination.INSUFFICIENT_MATERIAL, None),
        ("chess", "k7/8/8/8/8/8/8/K6R w - - 99 80", "Rh2", Termination.MOVE_CLOCK, None),
        ("chaturanga", None, "Nf3 Nf6 Ng1 Ng8 " * 2, Termination.THREEFOLD_REPETITION, None),
    ],
)
def test_outcomes(variant, fen, moves, termination, winner):
    board = played(variant, moves, fen)
    assert board.outcome() == Outcome(termination, winner)
    assert board.outcome(claim_draw=True) == board.outcome()
    assert (board.is_game_over(claim_draw=True), board.result(claim_draw=True)) == (True, board.result())
    assert board.is_insufficient_material() == (termination is Termination.INSUFFICIENT_MATERIAL)
    assert board.is_repetition() == (termination is Termination.THREEFOLD_REPETITION)
    assert board.is_checkmate() == (termination is Termination.CHECKMATE)
    assert board.is_stalemate() == (termination is Termination.STALEMATE)
    board.pop()
    assert (board.outcome(), board.is_game_over(), board.result()) == (None, False, "*")


@pytest.mark.parametrize(
    ("variant", "fen", "uci", "effect"),
    [
        ("conversion", "7k/8/8/q5B1/8/8/8/4KB2 w", "f1a6", ("converted", "a5", "a5", "q", "Q")),
        ("overload", "7k/8/8/q5B1/8/8/8/4KB2 w", "f1a6", ("overloaded", "a5", "a5", "q", "q~")),
        ("overload", "4k3/8/7N/8/8/1N6/8/4K2R~ w", "b3c1", ("restored", "h1", "h1", "R~", "R")),
        ("transchess", "4k3/8/8/4p3/8/8/8/3QK3 w", "d1h5,e5a3", ("transported", "e5", "a3", "p", "p")),
    ],
)
def test_effects(variant, fen, uci, effect):
    expected = Effect(effect[0], *map(dilaram.parse_square, effect[1:3]), *map(Piece.from_symbol, effect[3:]))
    assert Board(variant, fen).effects(Move.from_uci(uci)) == [expected]


def test_what_a_board_tells_of_its_position():
    board = played("chess", "h4 a6 Rh3 Ra7 h5 g5")
    assert (board.turn, board.fullmove_number, board.halfmove_clock, board.ep_square) == (
        WHITE,
        4,
        0,
        dilaram.G6,
    )
    assert [board.has_kingside_castling_rights(color) for color in (WHITE, BLACK)] == [False, True]
    assert [board.has_queenside_castling_rights(color) for color in (WHITE, BLACK)] == [True, False]
    assert (board.piece_at(dilaram.H3), board.piece_at(dilaram.H1)) == (Piece(dilaram.ROOK, WHITE), None)
    assert (board.king(BLACK), board.has_leap(BLACK), Board("chaturanga").has_leap(BLACK)) == (
        dilaram.E8,
        False,
        True,
    )
    assert [move.uci() for move in board.legal_moves if board.is_capture(move)] == ["h5g6"]
    board = played("chess", "e4 f5")
    assert [move.uci() for move in board.legal_moves if board.gives_check(move)] == ["d1h5"]


def test_a_board_is_built_piece_by_piece():
    board = Board("overload", "r~3k3/8/8/8/8/8/P7/4K~2R b")
    assert Board.from_pieces("overload", board.piece_map(), BLACK) == board
    kings = {0: Piece(dilaram.KING, 1), 63: Piece(dilaram.KING, 0)}
    assert Board.from_pieces("chess", kings) == Board("chess", "7k/8/8/8/8/8/8/K7 w")
    with pytest.raises(TypeError, match="Piece is needed, not str"):
        Board.from_pieces("chess", {0: "K"})


def test_a_board_is_printed_in_columns():
    assert str(played("chess", "e4")).splitlines()[4:] == [
        ". . . . P . . .",
        ". . . . . . . .",
        "P P P P . P P P",
        "R N B Q K B N R",
    ]
    rows = str(Board("overload", "r~3k3/7p/8/8/8/8/8/4K3 b")).splitlines()
    assert rows[:2] == ["r~ .  .  .  k  .  .  .", ".  .  .  .  .  .  .  p"]


@every_game
@pytest.mark.parametrize(
    "duplicate", [Board.copy, copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_a_copy_has_the_moves_and_is_independent(variant, duplicate):
    board = random_board(variant, seed=2, plies=10)
    other = duplicate(board)
    assert (other, hash(other), other.move_stack) == (board, hash(board), board.move_stack)
    other.pop()
    assert other != board
    assert len(board.move_stack) == 10
    assert board.copy(stack=False).move_stack == []


def test_equality_is_of_game_and_fen_and_the_key_leaves_out_the_clocks():
    start, again = Board("chess"), played("chess", "Nf3 Nf6 Ng1 Ng8")
    assert start.key() == again.key()
    assert len({start, again, Board("conversion"), Board("chess", start.fen())}) == 3
    assert start != start.fen()
    assert eval(repr(again)) == again


def test_a_diagram_is_svg():
    board = played("conversion", "e4 d6 d4 c6 Bg5 Qa5+ Ba6")
    assert ElementTree.fromstring(board.svg(size=200)).get("width") == "200"
    assert "#converted" in board._repr_svg_()
    others = [board.svg(flipped=True), board.svg(arrows=["e2e4"]), board.svg(coordinates=False)]
    assert len({board.svg(), *others}) == 4


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Board("xiangqi"), "unknown game 'xiangqi'; choose from shatranj"),
        (lambda: Board(fen=Board("chess").fen()), "a FEN does not say its game"),
        (lambda: Board("chess", "8/8 w"), "2 ranks"),
        (lambda: Board("chess", start="mujannah"), "unknown starting array"),
        (lambda: Board("chess", CROWD, start="standard"), "not both"),
        (lambda: Board("chess", "\ud800"), "surrogates"),
        (lambda: Board.from_pieces("chess", {}), "White has 0 kings"),
        (lambda: Board().push_uci("e2e4"), "illegal move 'e2e4'"),
        (lambda: Board("overload", "white Ke1 R~a1 black Ke8 Na5").push_san("Rxa5"), "so it cannot capture"),
        (lambda: Board("conversion", THREAT + " w").push(Move.from_uci("a2a3")), "threatens to convert"),
        (lambda: Board("conversion", THREAT + " b"), "not to move: the knight on c3 threatens"),
        (lambda: Board().push_san("what"), "not written as a move"),
        (lambda: Board().push(Move(dilaram.E4, dilaram.E5)), "illegal move 'e4e5'"),
        (lambda: Board().san(Move(1, 1)), "illegal move"),
        (lambda: Board().effects(Move(0, 1)), "illegal move"),
        (lambda: Board().variation_san([Move.from_uci("e2e3")] * 2), "illegal move"),
        (lambda: Board().legal_steps([Move(0, 1)]), "illegal move"),
        (lambda: Board("transchess").push_uci("g1f3"), "must also transport the piece on f1"),
        (lambda: Board().piece_at(-1), "a square must be from 0 to 63, not -1"),
        (lambda: Board().piece_at(1 << 200), "too large"),
        (lambda: Board().svg(arrows=["<b>"]), "not two different squares"),
        (lambda: Board().svg(size=0), "size must be"),
        (lambda: Board().__setstate__((2, [])), "later release"),
        (lambda: Move(0, 64), "a square"),
        (lambda: Move(0, 1, dilaram.PAWN), "promotion must be from 2"),
        (lambda: Move.from_uci("e2"), "not written as a move"),
        (lambda: Board().king(2), "must be from 0 to 1, not 2"),
        (lambda: Board().copy(stack=-1), "stack must be from 0"),
        (lambda: Board().fen(shredder=True), "not supported"),
        (lambda: Board().fen(en_passant="always"), "en_passant must be"),
        (lambda: Move.from_steps([]), "0 steps"),
        (lambda: Piece(7, WHITE), "piece type"),
        (lambda: Piece(dilaram.PAWN, "black"), "WHITE or BLACK, not 'black'"),
        (lambda: Piece(dilaram.PAWN, WHITE, "no"), "True or False, not 'no'"),
        (lambda: Piece.from_symbol("x"), "not the symbol"),
        (lambda: dilaram.square(8, 0), "from 0 to 7"),
        (lambda: dilaram.square_name(-1), "from 0 to 63"),
        (lambda: dilaram.parse_square("i9"), "not the name"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_a_check_is_put_into_words():
    reason = Board("conversion", THREAT + " w").check_reason()
    assert reason == "the knight on c3 threatens to convert the king by going to e2 or e4"
    assert Board("chess", THREAT + " w").check_reason() is None
