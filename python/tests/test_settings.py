"""Games whose names have rule settings."""

import io
import pickle
import subprocess

import pytest
from conftest import FERZES, played, random_board

import dilaram
from dilaram import Board, Engine, arrays, epd, pgn, solve_problem

GAMES = ["shatranj:baring=none,stalemate=draw", "chaturanga:leap=none,promotion=ferz", "chess:effect=remove"]


@pytest.mark.parametrize("game", GAMES)
def test_a_game_keeps_its_settings_through_pickles_pgn_and_epd(game):
    board = random_board(game, 1, 20)
    written = pgn.Game.from_board(board)
    copies = [
        pickle.loads(pickle.dumps(board)),
        pickle.loads(pickle.dumps(written)).end().board(),
        pgn.read_game(io.StringIO(str(written))).end().board(),
        epd.Record.from_line(board.epd()).board,
        eval(repr(board), {"Board": Board}),
        Board.from_pieces(game, Board(game).piece_map()),
    ]
    assert [copy.variant for copy in copies] == [game] * 6
    assert copies[:5] == [board] * 5
    assert Board(game) != Board(game.split(":")[0])
    assert arrays.planes(board).sum() == len(board.piece_map())
    assert Engine().play(board, depth=3) in board.legal_moves


def test_settings_that_equal_a_preset_are_that_preset():
    assert Board("Chess:effect=convert,king=check").variant == "conversion"


def test_the_engine_says_once_that_it_borrows_a_network(caplog):
    engine = Engine()
    for game in ["chess", GAMES[0], GAMES[0]]:
        engine.play(Board(game), depth=1)
    (message,) = caplog.messages
    assert f"{GAMES[0]} is that of shatranj" in message


def test_a_removed_piece_is_an_effect():
    board = played("chess:effect=remove", "e4 d6 d4 c6 Bg5 Qa5+")
    (effect,) = board.effects(board.parse_san("Ba6"))
    assert (effect.name, effect.from_square, effect.before.symbol()) == ("removed", dilaram.A5, "q")
    board.push_san("Ba6")
    assert board.piece_at(dilaram.A5) is None
    assert 'data-mark="removed"' in board.svg()


def test_the_solver_and_the_tables_follow_the_settings():
    tables, bare = dilaram.Tables(), "shatranj:baring=none"
    assert tables.probe(Board("shatranj", FERZES)).plies == 53
    assert tables.probe(Board(bare, FERZES)).wdl == 0
    rook = "white Kf6 Ra1 black Kh8"
    assert [solve_problem(rook, "#2", variant=game).passed for game in ["shatranj", bare]] == [False, True]


def test_a_self_play_file_names_its_settings(command, tmp_path):
    path = tmp_path / "games.dat"
    options = ["--variant", GAMES[0], "--games", "1", "--nodes", "50", path]
    subprocess.run([command, "datagen", *options], check=True, capture_output=True)
    assert arrays.read_self_play(path).variant == GAMES[0]


@pytest.mark.parametrize(
    "use",
    [
        Board,
        lambda game: Board.from_pieces(game, {}),
        lambda game: str(pgn.Game({"Variant": game})),
        lambda game: pgn.read_game(io.StringIO("1. e3 *"), game),
        lambda game: pgn.read_game(io.StringIO(f'[Variant "{game}"]\n\n1. e3 *')),
        lambda game: epd.Record.from_line(FERZES, game),
        lambda game: epd.Record.from_line(f'{FERZES} variant "{game}";'),
        lambda game: solve_problem(FERZES, variant=game),
    ],
)
def test_a_bad_setting_is_named_with_its_values(use):
    with pytest.raises(ValueError, match=r"(?=.*baring)(?=.*'always')(?=.*none, win, medinese)"):
        use("shatranj:baring=always")
