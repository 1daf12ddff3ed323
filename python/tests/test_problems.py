"""`solve_problem`, which must agree with the command."""

import _thread
import json
import pickle
import signal
import subprocess
import threading

import pytest
from conftest import ABU_NAIM, FERZES, ROOT

import dilaram
from dilaram import Board, Move, epd, solve_problem

HELPMATE = "white Kb4 Sd8e6 black Ka8 Sc8 Ad4"
# Morphy's two-mover.
MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w"
ENDLESS = {"nodes": 10**15, "hash": 16}


def without_time(found):
    return {name: value for name, value in found.items() if name != "milliseconds"}


def test_records_get_what_the_command_gives(command, tmp_path):
    lines = [
        f'{ABU_NAIM} id "win"; dm 3; bm Nh5+;',
        f'{ABU_NAIM} id "conditions"; dm 3; mate_with R; mate_on g6; uncapturable f4;',
        f'{MORPHY} id "direct"; stipulation "#2"; variant chess;',
        '2KR4/k7/1q6/3r4/3Q4/8/8/8 b id "help"; stipulation "h#2"; solutions 10;',
        'K2RB3/3Rr3/1k6/p7/1rR5/8/8/8 w id "self"; stipulation "s#2"; variant chaturanga;',
    ]
    path = tmp_path / "problems.epd"
    path.write_text("\n".join(lines))
    options = ["--json", "--cooks", "--no-tables", "--nodes", "1000000"]
    printed = subprocess.run([command, "solve", path, *options], capture_output=True, check=True).stdout
    reports = [solve_problem(record, nodes=1_000_000) for record in epd.read_records(path)]
    assert [without_time(it.json) for it in reports] == [
        without_time(json.loads(it)) for it in printed.splitlines()
    ]
    assert [(it.verdict, len(it.solutions)) for it in reports] == [("sound", n) for n in [1, 1, 1, 10, 1]]
    assert pickle.loads(pickle.dumps(reports)) == reports


def test_black_begins_a_listed_helpmate_on_any_number_of_threads():
    for threads in [1, 3]:
        (solution,) = solve_problem(HELPMATE, "h#2", threads=threads).solutions
        assert [move.uci() for move in solution.moves] == ["c8d6", "d8c6", "d6b7", "e6c7"]
    assert " w " in solve_problem(HELPMATE, "h#1.5").json["fen"]


def test_a_direct_mate_has_its_key_variations_and_tries():
    board = Board("chess", MORPHY)
    report = solve_problem(board, "#2")
    (key,) = report.keys
    assert (key.san, key.zugzwang, key.refutation) == ("Ra6", True, None)
    assert {it.san: it.answers[0].san for it in key.variations}["bxa6"] == "b7#"
    assert "1. Ra6! zugzwang" in str(report)
    assert report.tries
    assert report.set_play
    for attempt in report.tries:
        board.push(attempt.move)
        board.push(attempt.refutation.move)
        assert solve_problem(board, "#1").verdict == "no solution"
        board = board.root()
    assert solve_problem(board, "#2", quick=True).tries == []


def test_conditions_take_names_and_squares():
    def verdict(**conditions):
        return solve_problem(ABU_NAIM, "#3", **conditions).verdict

    assert verdict(mate_with="rook", mate_on=dilaram.G6, uncapturable=[dilaram.F4, "g8"]) == "sound"
    assert (
        verdict(mate_with="P") == verdict(mate_on=dilaram.A1) == verdict(uncapturable="g6") == "no solution"
    )


def test_tables_settle_what_the_prover_alone_cannot():
    board = Board("shatranj", FERZES)
    assert solve_problem(board, nodes=2000).verdict == "unfinished"
    report = solve_problem(board, nodes=60_000, tables=dilaram.Tables())
    assert (report.passed, len(report.line)) == (True, 53)


@pytest.mark.parametrize("stipulation", ["win", "h#12"])
def test_ctrl_c_and_an_event_stop_it(stipulation):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        solve_problem(Board(), stipulation, threads=2, **ENDLESS)
    stop = threading.Event()
    threading.Timer(0.1, stop.set).start()
    assert solve_problem(Board(), stipulation, stop=stop, **ENDLESS).unique is not True


def test_progress_is_reported_and_can_stop_it():
    def give_up(text):
        raise TimeoutError(text)

    with pytest.raises(TimeoutError, match="first moves done"):
        solve_problem(Board(), "#12", on_progress=give_up, **ENDLESS)
    with pytest.raises(TimeoutError, match="solving for mate"):
        solve_problem(Board(), "mate", on_progress=give_up, **ENDLESS)


@pytest.mark.parametrize(
    ("problem", "keywords", "error", "cause"),
    [
        (ABU_NAIM, {"stipulation": "x#2"}, ValueError, "bad stipulation 'x#2'"),
        (ABU_NAIM, {"stipulation": "#3", "uncapturable": "a1"}, ValueError, "a1 is empty"),
        (ABU_NAIM, {"stipulation": "#3", "mate_with": dilaram.PAWN}, TypeError, "mate_with"),
        (ABU_NAIM, {"stipulation": "#3", "tree": True}, ValueError, "tree needs"),
        (ABU_NAIM, {"threads": 0}, ValueError, "threads: it must be from 1"),
        (Board(), {"variant": "chess"}, ValueError, "game is shatranj, not chess"),
        (ROOT, {}, TypeError, "a Board, an epd.Record or a position as text is needed"),
        (epd.Record(Board(), {"am": [Move.null()]}), {}, ValueError, "move"),
    ],
)
def test_bad_input_is_named(problem, keywords, error, cause):
    with pytest.raises(error, match=cause):
        solve_problem(problem, **keywords)
