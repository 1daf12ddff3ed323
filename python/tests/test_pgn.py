"""Building, changing and writing the tree of a game."""

import copy
import io
import pickle
import time

import pytest
from conftest import ABU_NAIM, played, random_board

import dilaram
from dilaram import Board, Move, pgn

TREE = "{Before.} 1. e4! $14 {Good.} ({Or} 1. d4 d5 (1... Nf6) 2. c4) (1. c4) 1... e5 *"


def read(text):
    return pgn.read_game(io.StringIO(text))


def movetext(game):
    return " ".join(str(game).split("\n\n")[1].split())


def moves(text):
    return [Move.from_uci(uci) for uci in text.split()]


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
        (lambda: pgn.Game().add_line([], comment=[1]), "a str is needed, not int"),
        (lambda: pgn.Game().setup(3), "Board or a FEN is needed, not int"),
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
    assert movetext(game) == TREE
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


def test_a_game_that_could_not_be_read_back_is_not_written():
    illegal, glyph, deep = pgn.Game(), pgn.Game(), pgn.Game()
    illegal.add_line(map(Move.from_uci, ["e2e4", "e7e5"])).move = Move.from_uci("e2e4")
    glyph.add_variation(Move.from_uci("e2e4")).nags.add(256)
    node = deep
    for move in played("chess", "Nf3 Nf6 Ng1 Ng8 " * 50).move_stack:
        node.add_variation(move)
        node = node.add_variation(move)
    for game, cause in [(illegal, "1... illegal move 'e2e4'"), (glyph, "NAG"), (deep, "nested too deeply")]:
        with pytest.raises(ValueError, match=cause):
            str(game)


def test_comments_are_lists_that_can_also_be_used_as_one_string():
    text = "{A} {B} 1. e4 {C} {D} ({E} {F} 1. d4) *"
    game = read(text)
    e4, d4 = game.variations
    assert (game.comments, e4.comments, d4.starting_comments) == (["A", "B"], ["C", "D"], ["E", "F"])
    assert movetext(game) == movetext(pickle.loads(pickle.dumps(game))) == text
    game.comments = ["x"]
    e4.comment += " y"
    d4.comments.append("z")
    d4.starting_comments = "whole"
    assert movetext(game) == "{x} 1. e4 {C D y} ({whole} 1. d4 {z}) *"


@pytest.mark.parametrize("name", ["commentz", "nag", "starting_nags", "header"])
def test_assigning_an_unknown_attribute_raises(name):
    game = read("1. e4 *")
    for target in [game, game.next(), game.board(), game.next().move]:
        with pytest.raises(AttributeError, match=name):
            setattr(target, name, "x")


def test_a_line_is_added_with_its_annotations():
    game = read("1. e4 *")
    end = game.add_line(moves("c2c4 c7c5"), comment="After.", starting_comment=["Before."], nags=[1])
    assert end.add_line([], comment="More.", nags=[14]) is end
    assert movetext(game) == "1. e4 ({Before.} 1. c4 c5! $14 {After.} {More.}) *"


def test_a_bad_move_or_glyph_raises_at_once_and_adds_nothing():
    game = pgn.Game()
    with pytest.raises(dilaram.IllegalMoveError, match="e2e5"):
        game.add_variation(Move.from_uci("e2e5"))
    with pytest.raises(dilaram.IllegalMoveError, match="e2e4"):
        game.add_line(moves("e2e4 e7e5 e2e4"))
    with pytest.raises(ValueError, match="NAG must be from 0 to 255, not 256"):
        game.add_variation(Move.from_uci("e2e4"), nags=[256])
    with pytest.raises(ValueError, match="limit of 20000 plies"):
        game.add_line(moves("g1f3 g8f6 f3g1 f6g8 " * 5000 + "e2e4"))
    assert game.variations == []


def test_a_node_follows_changes_to_the_headers_and_the_tree():
    game = read("1. e4 d6 2. d4 c6 3. Bg5 Qa5+ (3... h6) 4. c3 *")
    check, end = game.mainline()[5:]
    end.move = Move.from_uci("f1a6")
    with pytest.raises(dilaram.IllegalMoveError):
        end.san()
    game.headers["Variant"] = "conversion"
    assert (check.san(), end.san()) == ("Qa5+", "Ba6/Qa5+")
    end.parent = check.parent.variations[1]
    assert end.san() == "Ba6"
    end.parent = check
    assert end.san() == "Ba6/Qa5+"
    check.move = Move.from_uci("h7h6")
    assert end.san() == "Ba6"


def test_variations_are_found_promoted_and_removed():
    game = read("1. e4 (1. d4 d5) (1. c4) 1... e5 *")
    e4, d4, c4 = game.variations
    assert game.variation(1) is game.variation(d4.move) is game.variation(d4) is d4
    assert [game.has_variation(it) for it in [c4.move, 3, e4.next()]] == [True, False, False]
    assert [(it.is_mainline(), it.is_end()) for it in [e4, d4.next()]] == [(True, False), (False, True)]
    assert (d4.next().game(), d4.next().ply(), d4.turn(), d4.uci()) == (game, 2, dilaram.BLACK, "d2d4")
    game.promote_to_main(d4)
    game.remove_variation(c4.move)
    d4.add_main_variation(Move.from_uci("f7f5"), nags=[pgn.NAG_DUBIOUS_MOVE])
    assert movetext(game) == "1. d4 (1. e4 e5) 1... f5?! (1... d5) *"


def test_setup_sets_and_clears_the_start():
    game = pgn.Game({"Variant": "shatranj"})
    game.setup(ABU_NAIM)
    assert game.board() == Board("shatranj", ABU_NAIM)
    game.setup(Board("overload"))
    assert (game.board(), "FEN" in game.headers) == (Board("overload"), False)


@pytest.mark.parametrize("text", ["1. e4 -- 2. d4 *", "1. e4 e5 (1... -- 2. d4 -- 3. c4) 2. -- d5 *"])
def test_null_moves_are_read_and_written(text):
    game = read(text)
    [streamed] = pgn.read_games(io.StringIO(text))
    assert movetext(game) == movetext(streamed) == movetext(pickle.loads(pickle.dumps(game))) == text
    assert "--" in [node.san() for node in game.mainline()]
    assert pgn.Game.from_board(game.end().board()).mainline_moves() == game.mainline_moves()
    assert dilaram.Engine().annotate(game, depth=1).mainline_moves() == game.mainline_moves()


def every_san(plies):
    game = read("Nf3 Nf6 Ng1 Ng8 " * (plies // 4))
    return lambda: [node.san() for node in game.mainline()]


def writing_siblings(count):
    game = read("1. e4 " + "(1. d4) " * 5 * count)
    return lambda: str(game)


def building(plies):
    def build():
        node = game = pgn.Game()
        for ply, move in enumerate(moves("g1f3 g8f6 f3g1 f6g8 " * (plies // 4))):
            game.headers["PlyCount"] = str(ply)
            node = node.add_variation(move)

    return build


@pytest.mark.parametrize("prepare", [every_san, writing_siblings, building])
def test_time_grows_linearly_with_the_size_of_a_game(prepare):
    def seconds(size):
        work, start = prepare(size), time.process_time()
        work()
        return time.process_time() - start

    # Work of 16 times the size would take 256 times as long if it were quadratic.
    assert seconds(16_000) < 64 * sum(seconds(1000) for _ in range(4)) / 4
