"""Reading PGN from paths and open files."""

import codecs
import gzip
import io
import random
import weakref

import pytest
from conftest import ROOT

from dilaram import pgn

GOEDEL = '[White "Gödel"] 1. e4 *\n\n'
THREE = '[White "Gödel 😀"]\n\n1. e4 1-0\n\n[White "B"]\n\n1. e5 *\n\n[White "C"]\n\n1. d4 {½} 0-1'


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


def with_a_bad_byte(encoding, bad):
    """500 games, of which the 201st has bytes that do not fit the encoding."""
    text = "".join(f'[White "{name}"]\n\n1. e4 e5 *\n\n' for name in [*range(200), "#", *range(299)])
    byte_order_mark = "".encode(encoding)
    return text.encode(encoding).replace("#".encode(encoding).removeprefix(byte_order_mark), bad)


@pytest.mark.parametrize(
    ("encoding", "bad"),
    [
        ("utf-8", b"\xf6"),
        ("utf-8-sig", b"\xf6"),
        ("ascii", "ö".encode()),
        ("cp1252", b"\x81"),
        ("shift_jis", b"\x81"),
        ("utf-16", b"\x00\xd8"),
    ],
)
@pytest.mark.parametrize("as_text", [False, True])
def test_a_bad_byte_spoils_only_its_own_game(tmp_path, encoding, bad, as_text):
    path, errors = tmp_path / "games.pgn", []
    path.write_bytes(with_a_bad_byte(encoding, bad))
    with path.open(encoding=encoding) as file:
        source, named = (file, None) if as_text else (path, encoding)
        names = [
            game.headers["White"] for game in pgn.read_games(source, encoding=named, on_error=errors.append)
        ]
    assert names == [*map(str, range(200)), *map(str, range(299))]
    assert list(map(str, errors)) == [f"game 201, line 801: the text is not {encoding}; name its encoding"]


def test_read_game_goes_on_after_a_bad_byte_in_a_text_file():
    file = io.TextIOWrapper(io.BufferedReader(io.BytesIO(with_a_bad_byte("utf-8", b"\xf6"))), "utf-8")
    assert [pgn.read_game(file) for _ in range(200)][-1].headers["White"] == "199"
    with pytest.raises(ValueError, match="not utf-8"):
        pgn.read_game(file)
    assert len(one_by_one(file)) == 299


def test_a_file_that_raises_at_a_bad_byte_is_read_no_further():
    file = codecs.getreader("utf-8")(io.BytesIO(with_a_bad_byte("utf-8", b"\xf6")))
    with pytest.raises(ValueError, match=r"reading stops here, but read_games\(path, on_error="):
        one_by_one(file)
    assert pgn.read_game(file) is None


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
        ("ascii", "not ascii"),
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


def test_a_game_is_the_same_before_and_after_its_nodes_are_made():
    text = "{first} 1. e4! {good} (1. d4 d5) ({aside}) e5 *"
    game = next(pgn.read_games(io.StringIO(text)))
    moves = game.mainline_moves()
    assert ([move.uci() for move in moves], game.comments) == (["e2e4", "e7e5"], ["first"])
    main, other = game.variations
    assert game.variations[0] is main
    assert (main.parent, main.nags, main.comments) == (game, {1}, ["good", "aside"])
    assert main.starting_comments == other.starting_comments == []
    assert game.mainline_moves() == moves
    game.promote_to_main(other)
    assert [move.uci() for move in game.mainline_moves()] == ["d2d4", "d7d5"]

    replaced = next(pgn.read_games(io.StringIO(text)))
    replaced.variations = []
    assert replaced.mainline_moves() == []
