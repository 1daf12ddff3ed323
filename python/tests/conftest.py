"""Fixtures and positions that the tests share."""

import os
import random
import shutil
import sysconfig
from pathlib import Path

import pytest

import dilaram

ROOT = Path(__file__).parents[2]
ABU_NAIM = "6K1/3r3r/5kn1/5p2/5P2/6N1/8/4R1R1 w"
FERZES = "3Q3k/8/8/K7/8/8/8/q7 w"
REPETITION = "Ka4 Kh7 Ka5 Kh8 " * 2
# In Transchess, Nh1 transports fourteen queens, in billions of ways.
CROWD = "k2N3q/1N5q/p3N1Pq/5PNq/N2K3q/PP3NNq/2N3Pq/qqqqqqq1 w"


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    for name in ["XDG_CACHE_HOME", "LOCALAPPDATA"]:
        monkeypatch.setenv(name, os.fspath(tmp_path / "cache"))


@pytest.fixture
def command():
    """The `dilaram` of this Python's environment."""
    return shutil.which("dilaram", path=sysconfig.get_path("scripts"))


def random_board(variant, seed, plies):
    """After a game of at most so many plies, chosen step by step."""
    board, chance = dilaram.Board(variant), random.Random(seed)
    while not board.is_game_over() and len(board.move_stack) < plies:
        steps = []
        while choices := board.legal_steps(steps):
            steps.append(chance.choice(choices))
        board.push(dilaram.Move.from_steps(steps))
    return board


def played(variant, moves, fen=None):
    board = dilaram.Board(variant, fen)
    for san in moves.split():
        board.push_san(san)
    return board
