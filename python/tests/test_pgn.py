import codecs
import copy
import gzip
import io
import pickle
import random
import weakref

import pytest
from conftest import ABU_NAIM, ROOT, played, random_board

import dilaram
from dilaram import Board, Move, pgn

TREE = "{Before.} 1. e4! $14 {Good.} ({Or} 1. d4 d5 (1... Nf6) 2. c4) (1. c4) 1... e5 *"
GOEDEL = '[White "Gödel"] 1. e4 *\n\n'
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


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_node_is_copied_with_its_whole_game(duplicate):
    game = read(TREE)
    game.next().starting_comment = "First."
    other, node = duplicate((game, game.variations[1].variations[1]))
    assert node is other.variations[1].variations[1]
    assert (str(other), other.next().starting_comment) == (str(game), "First.")

    node = pgn.Game()
    for move in played("chess", "Nf3 Nf6 Ng1 Ng8 " * 300).move_stack:
        node.add_variation(move)
        node = node.add_variation(move)
    assert duplicate(node).board() == node.board()
    node.parent.variations.remove(node)
    with pytest.raises(ValueError, match="taken out of its game"):
        duplicate(node)


def test_a_shallow_copy_shares_nothing():
    game = read(TREE)
    before = str(game)
    copy.copy(game.next()).nags.add(3)
    copy.copy(game).next().nags.add(3)
    copy.copy(game).headers["White"] = "A"
    assert str(game) == before


def test_a_node_is_printed_with_what_follows():
    game = read("1. e4 e5 {Open.} (1... c5 2. Nf3) 2. f4 1-0")
    assert [str(node) for node in game.next().variations] == [
        "1... e5 {Open.} (1... c5 2. Nf3) 2. f4",
        "1... c5 2. Nf3",
    ]
    assert game.nags == set()


def test_the_standard_tags_are_always_there_and_take_any_letter_case():
    assert (read("1. e4 *").headers["White"], pgn.Game().headers["Date"]) == ("?", "????.??.??")
    game = pgn.Game({"result": "1-0"})
    game.headers["white"] = "A"
    assert game.headers["Result"] == "1-0"
    assert str(game) == str(pgn.Game({"Result": "1-0", "White": "A"}))
    game.headers["Round"] = 3
    with pytest.raises(TypeError, match="the tag Round a str is needed, not int"):
        str(game)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pgn.read_game("games.pgn"), "an open file is needed, not str"),
        (lambda: next(pgn.read_games(b"games.pgn")), "a path or an open file is needed, not bytes"),
        (lambda: pgn.Game(Board()), "a mapping of tags is needed, not Board"),
        (lambda: pgn.Game.from_board("chess"), "Board is needed, not str"),
        (lambda: pgn.Game().add_variation("e2e4"), "Move is needed, not str"),
    ],
)
def test_a_wrong_type_is_named(call, cause):
    with pytest.raises(TypeError, match=cause):
        call()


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
    assert pgn.read_game(io.StringIO("1. Be3"), "shatranj").headers["Variant"] == "shatranj"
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


def one_by_one(file):
    return list(iter(lambda: pgn.read_game(file), None))


# In all but the first two, a game's end is known only when the next has begun.
every_ending = pytest.mark.parametrize(
    "ending", [" *\n\n", " * {½}\r\n\r\n", " *\n", "\n\n", " * ", " *\r\r"]
)


@every_ending
@pytest.mark.parametrize("mode", ["rb", "rt"])
def test_a_compressed_file_is_read_once(ending, mode):
    class Counting(io.BytesIO):
        count = 0

        def read(self, size):
            self.count += len(data := super().read(size))
            return data

    names = [random.Random(seed).randbytes(200).hex() for seed in range(200)]
    packed = Counting(gzip.compress("".join(f'[White "{name}"]\n\n1. e4{ending}' for name in names).encode()))
    with gzip.open(packed, mode, encoding="utf-8" if mode == "rt" else None) as file:
        assert [game.headers["White"] for game in one_by_one(file)] == names
    assert packed.count == len(packed.getvalue())


@every_ending
def test_a_file_that_decodes_by_itself_is_read_whole(ending):
    text = f'[White "Gödel"]\n[Black "x"]\n\n1. e4 {{½ é}} e5 2. Nf3{ending}' * 3
    games = one_by_one(codecs.getreader("utf-8")(io.BytesIO(text.encode())))
    assert [(game.headers["White"], len(game.mainline())) for game in games] == [("Gödel", 3)] * 3


@every_ending
def test_what_was_read_ahead_goes_to_the_next_reader_unless_the_file_has_moved(ending):
    file = io.StringIO("".join(f'[White "{name}"]\n[Black "x"]\n1. e4{ending}' for name in "ABC"))
    pgn.read_game(file)
    file.seek(0)
    assert pgn.read_game(file).headers["White"] == "A"
    assert [game.headers["White"] for game in pgn.read_games(file)] == ["B", "C"]
    file.seek(0)
    pgn.read_game(file)
    file = weakref.ref(file)
    assert file() is None


def test_a_last_comment_is_no_game():
    assert len(one_by_one(io.StringIO("1. e4 *\n\n{The end.}\n"))) == 1


def test_a_text_file_that_cannot_be_decoded_is_read_no_further(tmp_path):
    path, names = tmp_path / "games.pgn", [*map(str, range(200)), "ö", *map(str, range(299))]
    path.write_text(
        "".join(f'[White "{name}"]\n\n1. e4 e5 2. Nf3 Nc6 *\n\n' for name in names), encoding="latin-1"
    )
    with path.open(encoding="utf-8") as file:
        with pytest.raises(ValueError, match=r"reading stops here, but read_games\(path, on_error="):
            one_by_one(file)
        assert pgn.read_game(file) is None
    assert len(list(pgn.read_games(path, on_error=lambda _: None))) == 499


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


@pytest.mark.parametrize(
    ("written", "named"),
    [("utf-16", None)]
    + [(name, name) for name in ["latin-1", "utf-8-sig", "utf_8", "utf-16-le", "cp437", "mac_roman"]],
)
def test_encodings_have_pythons_names(written, named):
    games = pgn.read_games(io.BytesIO((GOEDEL * 200).encode(written)), encoding=named)
    assert [game.headers["White"] for game in games] == ["Gödel"] * 200


@pytest.mark.parametrize(
    ("named", "cause"),
    [
        (None, "not UTF-8; name its encoding"),
        ("ascii", "can't decode"),
        ("x", "unknown encoding"),
        ("hex", "not a text encoding"),
    ],
)
def test_a_wrong_encoding_is_refused(named, cause):
    with pytest.raises(ValueError, match=cause):
        next(pgn.read_games(io.BytesIO(GOEDEL.encode("latin-1")), encoding=named))


def test_read_game_leaves_the_encoding_to_the_file():
    with pytest.raises(ValueError, match="not UTF-8; open the file as text, in its encoding"):
        pgn.read_game(io.BytesIO(GOEDEL.encode("utf-16")))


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
