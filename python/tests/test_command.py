"""The `dilaram` command that the package installs."""

import os
import signal
import subprocess
import sys

import pytest

import dilaram


def run(*arguments, **options):
    return subprocess.run(arguments, capture_output=True, text=True, timeout=120, **options)


def test_it_speaks_uci(command):
    assert f"id name Dilaram {dilaram.__version__}" in run(command, input="uci\nquit\n").stdout


@pytest.mark.parametrize("as_module", [False, True])
def test_a_match_starts_this_command_as_its_engines(command, tmp_path, as_module):
    start = [sys.executable, "-m", "dilaram"] if as_module else [command]
    result = run(*start, "match", "--games", "2", "--nodes", "50", "--pgn", "games.pgn", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    games = list(dilaram.pgn.read_games(tmp_path / "games.pgn"))
    assert [len(game.mainline()) > 10 for game in games] == [True, True]


@pytest.mark.parametrize(("arguments", "status"), [("perft 1", 0), ("perft 1 --fen x", 1), ("nonsense", 2)])
def test_the_exit_status_is_passed_on(command, arguments, status):
    assert run(command, *arguments.split()).returncode == status


@pytest.mark.skipif(os.name == "nt", reason="Windows sends Ctrl-C only to a whole console")
def test_ctrl_c_ends_it(command):
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as engine:
        engine.stdin.write(b"uci\n")
        engine.stdin.flush()
        engine.stdout.readline()
        engine.send_signal(signal.SIGINT)
        assert engine.wait(60) == -signal.SIGINT
