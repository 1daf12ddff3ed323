import copy
import io
import pickle

import pytest
from conftest import ABU_NAIM, ROOT, played, random_board

import dilaram
from dilaram import Board, Move, pgn

TREE = "{Before.} 1. e4! $14 {Good.} ({Or} 1. d4 d5 (1... Nf6) 2. c4) (1. c4) 1... e5 *"
THREE = '[White "Gödel 😀"]\n\n1. e4 1-0\n\n[White "B"]\n\n1. e5 *\n\n[White "C"]\n\n1. d4 {½} 0-1'


def read(text):
    return pgn.read_game(io.StringIO(text))


@pytest.mark.parametrize("variant", dilaram.VARIANTS)
def test_a_whole_game_is_written_read_and_pickled(variant):
    board = random_board(variant, seed=3, plies=3000)
    game = pgn.Game.from_board(board)
    for other in [read(str(game)), pickle.loads(pickle.dumps(game)), copy.deepcopy(game)]:
        assert (other.end().board(), other.mainline_moves()) == (board, board.move_stack)
        assert (other.headers["Result"], str(other)) == (board.result(), str(game))


def test_a_long_game_needs_no_recursion():
    game = pgn.Game.from_board(played("chess", "Nf3 Nf6 Ng1 Ng8 " * 1000))
    assert len(pickle.loads(pickle.dumps(read(str(game)))).mainline()) == 4000


def test_variations_comments_and_glyphs():
    game = read(TREE)
    e4, d4, _ = game.variations
    assert (game.comment, e4.comment, e4.nags, d4.starting_comment) == ("Before.", "Good.", {1, 14}, "Or")
    assert [node.san() for node in d4.variations] == ["d5", "Nf6"]
    assert (d4.parent, game.parent, game.move) == (game, None, None)
    assert " ".join(str(game).split("\n\n")[1].split()) == TREE
    assert read("1. e4 {One.} {Two.} ({Three.}) *").next().comment == "One. Two. Three."


def test_the_headers_say_where_a_game_starts():
    game = pgn.Game.from_board(played("shatranj", "Nh5+", ABU_NAIM))
    assert read(str(game)).board() == Board("shatranj", ABU_NAIM)
    assert pgn.Game().board() == read("*").board() == Board("chess")
    assert pgn.read_game(io.StringIO("1. Be3"), "shatranj").headers == {"Variant": "shatranj", "Result": "*"}
    assert read('[variant "Conversion Chess"] [result "½-½"] 1. e4').headers["Result"] == "1/2-1/2"
    assert pgn.Game({"Variant": "Conversion Chess"}).board().variant == "conversion"


def test_text_stays_text():
    game = pgn.Game({"White": 'a "b"] [FEN "c\\'})
    game.add_variation(Move.from_uci("e2e4"), comment="} 1... e5 {")
    again = read(str(game))
    assert (again.headers["White"], len(again.mainline())) == (game.headers["White"], 1)


def test_published_games_are_read_from_a_path():
    games = list(pgn.read_games(ROOT / "examples/cochess.pgn"))
    assert [game.board().variant for game in games] == ["conversion", "conversion", "overload"]
    assert games[1].end().san() == "Ba6/Qa5+"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("how", [{"mode": "rb"}, {"encoding": "utf-8"}, {"encoding": "utf-8-sig"}])
def test_read_game_goes_through_a_file_and_past_a_bad_game(tmp_path, newline, encoding, how):
    path = tmp_path / "games.pgn"
    path.write_text(THREE, encoding=encoding, newline=newline)
    with path.open(**how) as file:
        assert pgn.read_game(file).headers["White"] == "Gödel 😀"
        with pytest.raises(ValueError, match="illegal move 'e5'"):
            pgn.read_game(file)
        place = file.tell()
        assert pgn.read_game(file).end().comment == "½"
        assert pgn.read_game(file) is None
        file.seek(place)
        assert pgn.read_game(file).headers["White"] == "C"


def test_read_games_raises_or_goes_on():
    with pytest.raises(ValueError, match="game 2, line 7, White's move 1: illegal move 'e5'"):
        list(pgn.read_games(io.StringIO(THREE)))
    errors = []
    games = pgn.read_games(io.StringIO((THREE + "\n\n") * 100), on_error=errors.append)
    assert [game.headers["White"] for game in games] == ["Gödel 😀", "C"] * 100
    assert len(errors) == 100


def test_reading_stops_at_a_game_past_the_limit():
    file = io.StringIO("{" + " " * (5 << 20) + "} 1. e4 *")
    with pytest.raises(ValueError, match="longer than the limit"):
        pgn.read_game(file)
    assert pgn.read_game(file) is None


def test_encodings():
    text = '[White "Gödel"] 1. e4 *'
    for data, how in [(text.encode("utf-16"), {}), (text.encode("latin1"), {"encoding": "latin1"})]:
        assert next(pgn.read_games(io.BytesIO(data), **how)).headers["White"] == "Gödel"
    with pytest.raises(ValueError, match="not UTF-8; name its encoding"):
        next(pgn.read_games(io.BytesIO(text.encode("latin1"))))


def test_the_files_own_exception_is_raised():
    class Failing(io.BytesIO):
        def read(self, size):
            if size:
                raise TimeoutError
            return b""

    with pytest.raises(TimeoutError):
        next(pgn.read_games(Failing(), on_error=print))


def test_a_game_that_could_not_be_read_back_is_not_written():
    illegal, glyph, deep = pgn.Game(), pgn.Game(), pgn.Game()
    illegal.add_line(map(Move.from_uci, ["e2e4", "e2e4"]))
    glyph.add_variation(Move.from_uci("e2e4"), nags=[256])
    node = deep
    for move in played("chess", "Nf3 Nf6 Ng1 Ng8 " * 50).move_stack:
        node.add_variation(move)
        node = node.add_variation(move)
    for game, cause in [(illegal, "1... illegal move 'e2e4'"), (glyph, "NAG"), (deep, "too deep")]:
        with pytest.raises(ValueError, match=cause):
            str(game)
