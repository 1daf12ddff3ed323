"""Searching and proving, and stopping them."""

import _thread
import collections
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import ABU_NAIM, CROWD, FERZES, REPETITION, ROOT, played

import dilaram
from dilaram import Board, Engine, Move, Proof, Tables, arrays, pgn, solve

NETWORK = ROOT / "tests/tools/data/chaturanga-v1.nnue"


@pytest.mark.parametrize("variant", dilaram.VARIANTS)
def test_the_engine_plays_a_game_to_its_end(variant):
    board, engine = Board(variant), Engine()
    while not board.is_game_over():
        board.push(engine.play(board, nodes=100))
    assert engine.analyse(board, depth=1) == []
    with pytest.raises(ValueError, match="the game is over"):
        engine.play(board, depth=1)


def test_analysis_gives_its_lines_as_they_deepen():
    board, reported = Board("shatranj", ABU_NAIM), []
    best, second = Engine(threads=2, hash=1).analyse(board, depth=12, multipv=2, on_line=reported.append)
    assert board.variation_san(best.pv) == "1. Nh5+ Rxh5 2. Rxg6+ Kxg6 3. Re6#"
    assert (best.mate, best.cp, best.wdl, best.multipv, second.multipv) == (3, None, (1000, 0, 0), 1, 2)
    assert reported[-2:] == [best, second]
    assert reported[0].depth < best.depth


def test_a_forced_draw_has_certain_chances_and_a_lone_king_cannot_win():
    [line] = Engine().analyse(Board("chess", "k7/8/8/8/8/8/1q6/K7 w"), depth=4)
    assert line.wdl == (0, 1000, 0)
    [line] = Engine().analyse(Board("chess", "8/4k3/4P3/4K3/8/8/8/8 b"), depth=4)
    assert line.wdl[0] == 0


def test_a_search_that_is_cut_short_gives_a_finished_line():
    board = played("conversion", "e4 h5 d4 c6")
    for nodes in [*range(2000, 20_000, 1500), 50_000]:
        [line] = Engine().analyse(board, nodes=nodes)
        [finished] = Engine().analyse(board, depth=line.depth)
        assert len(line.pv) > 1
        assert (line.pv, line.cp) == (finished.pv, finished.cp)


def test_limits_and_choices_reach_the_search():
    board, engine, pawn = Board(), Engine(), Move.from_uci("a2a3")
    [line] = engine.analyse(board, depth=3, root_moves=[pawn])
    assert (line.pv[0], line.depth, line.mate, sum(line.wdl)) == (pawn, 3, None, 1000)
    assert engine.analyse(board, depth=3, root_moves=[]) == []
    assert engine.analyse(board, nodes=500)[0].nodes == pytest.approx(500, abs=50)
    assert engine.play(board, time=0.01) in board.legal_moves

    def weak_moves():
        engine.clear()
        return [engine.play(board, depth=2, skill=0, seed=seed) for seed in range(10)]

    assert weak_moves() == weak_moves()
    assert len(set(weak_moves())) > 1


def test_a_network_is_used_for_its_game_and_refused_for_another():
    board, engine = Board("chaturanga"), Engine(network=NETWORK)
    assert engine.analyse(board, depth=4)[0].nodes != Engine().analyse(board, depth=4)[0].nodes
    with pytest.raises(ValueError, match="it is for chaturanga, not for chess"):
        engine.play(Board("chess"), depth=1)


def test_annotation_marks_a_blunder_in_a_copy():
    game = pgn.Game.from_board(played("chess", "e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7"))
    blunder = Engine().annotate(game, depth=4).mainline()[5]
    assert (blunder.nags, blunder.comment, len(blunder.parent.variations)) == ({4}, "[%eval #1]", 2)
    assert "eval" not in str(game)


def test_the_prover_proves_and_refutes():
    board = Board("shatranj", ABU_NAIM)
    proof = solve(board, cooks=True)
    assert proof == Proof(True, 3, proof.line, is_shortest=True, has_all_cooks=True)
    assert board.variation_san(proof.line).endswith("3. Re6#")
    assert solve(board, moves=2) == Proof(False, 2)
    assert solve(Board("chess", "k7/8/8/8/8/8/8/K6R w - - 99 80")) == Proof(False, None)
    assert solve(Board(), nodes=2000).won is None
    assert len(solve(Board("chess", "7k/8/6K1/8/8/8/8/RR6 w"), cooks=True).cooks) == 1


@pytest.mark.parametrize(
    "endless",
    [
        lambda: Engine().play(Board(), depth=100),
        lambda: Engine(threads=2).analyse(Board(), depth=100),
        lambda: Engine().annotate(pgn.Game.from_board(played("chess", "e4 e5")), depth=100),
        lambda: solve(Board(), nodes=10**15),
        lambda: Tables().probe(Board("chess", "k7/8/8/8/1r6/8/7P/7K w")),
        lambda: Board("transchess", CROWD).legal_moves.count(),
        lambda: collections.deque(Board("transchess", CROWD).legal_moves, 0),
    ],
)
def test_other_threads_run_meanwhile_and_ctrl_c_stops_the_work(endless):
    # A job in the background starts with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        endless()


def stopped_on_another_thread(work, *arguments, **limits):
    stop = threading.Event()
    threading.Timer(0.1, stop.set).start()
    with ThreadPoolExecutor() as pool:
        return pool.submit(work, *arguments, **limits, stop=stop).result()


def test_an_event_stops_the_work_on_any_thread():
    board, engine = Board(), Engine()
    with pytest.raises(InterruptedError):
        stopped_on_another_thread(engine.annotate, pgn.Game.from_board(played("chess", "e4 e5")), depth=100)
    assert stopped_on_another_thread(engine.play, board, depth=100) in board.legal_moves
    assert stopped_on_another_thread(engine.analyse, board, depth=100)[0].depth < 100
    assert stopped_on_another_thread(solve, board, nodes=10**15).won is None


def test_an_event_that_is_set_already_still_leaves_a_move():
    board, stop = Board(), threading.Event()
    assert Engine().analyse(board, depth=3, stop=stop)[0].depth == 3
    stop.set()
    assert Engine().play(board, depth=100, stop=stop) in board.legal_moves
    with pytest.raises(TypeError, match="Event is needed, not bool"):
        Engine().play(board, depth=1, stop=True)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="Windows has no fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize(("threads", "status"), [(1, 0), (2, 2)])
def test_after_a_fork_only_an_engine_of_one_thread_searches(threads, status):
    # On macOS a thread that has parked crashes if it parks again in a child, so both processes wait for work.
    engine = Engine(threads=threads)
    engine.play(Board(), time=0.05)
    Tables().probe(Board("chess", "k7/8/8/8/8/8/8/K6R w"))
    if not (child := os.fork()):
        signal.alarm(60)
        try:
            engine.play(Board(), time=0.05)
            os._exit(0 if Tables().probe(Board("chess", "k7/8/8/8/8/8/8/K5Q1 w")).wdl == 1 else 1)
        except RuntimeError as error:
            os._exit(2 if "fork" in str(error) else 1)
        finally:
            os._exit(1)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == status


@pytest.mark.parametrize(
    "read",
    [
        Tables,
        lambda path: Engine(network=path),
        arrays.read_self_play,
        lambda path: next(pgn.read_games(path)),
    ],
)
def test_a_missing_path_is_named(read, tmp_path):
    with pytest.raises(FileNotFoundError) as raised:
        read(tmp_path / "missing")
    assert raised.value.filename == os.fspath(tmp_path / "missing")


def test_an_exception_in_on_line_stops_the_search_and_frees_the_engine():
    board, engine = Board(), Engine()
    with pytest.raises(RuntimeError, match="searching already"):
        engine.analyse(board, depth=100, on_line=lambda _: engine.clear())
    assert engine.play(board, depth=1) in board.legal_moves


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Engine().play(Board()), "needs a limit"),
        (lambda: Engine().play(Board(), depth=0), "depth must be from 1 to 120"),
        (lambda: Engine().play(Board(), time=float("nan")), "positive number of seconds"),
        (lambda: Engine().play(Board(), time=-1), "positive number of seconds"),
        (lambda: Engine().play(Board(), depth=1, skill=21), "skill must be"),
        (lambda: Engine().analyse(Board(), nodes=-1), "nodes must be"),
        (lambda: Engine().analyse(Board(), depth=1, root_moves=[Move(0, 1)]), "illegal move 'a1b1'"),
        (lambda: Engine(threads=0), "threads must be"),
        (lambda: Engine(network=ROOT / "README.md"), "not a Dilaram network"),
        (lambda: Tables(ROOT / "examples"), "holds no table"),
        (lambda: solve(Board("shatranj", "k7/8/8/8/8/8/8/KR6 w")), "the game is over: White wins by baring"),
        (lambda: solve(played("shatranj", REPETITION, FERZES)), "the game is over: Draw by repetition"),
        (lambda: solve(Board(), moves=101), "moves must be from 1 to 100"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
