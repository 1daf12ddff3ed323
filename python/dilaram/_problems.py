"""The solver of `dilaram solve`, and its results. Pickles name these classes, so they stay in this module."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from threading import Event
from typing import Any

from ._native import Board, Move, Tables, run_solver
from .epd import Record


@dataclass(frozen=True)
class Solution:
    """A key where the defender resists, and otherwise a whole line."""

    moves: list[Move]
    san: list[str]


@dataclass(frozen=True)
class Attack:
    """A key, a try or a later move of the side that forces the play."""

    move: Move
    san: str
    zugzwang: bool
    threats: list[Attack]
    variations: list[Defence]
    refutation: Defence | None
    """The one defence that defeats a try."""


@dataclass(frozen=True)
class Defence:
    move: Move
    san: str
    answers: list[Attack]
    """More than one is a dual."""


@dataclass(frozen=True)
class Report:
    """What was found out about a problem. `str()` gives the text that the command prints."""

    name: str
    verdict: str
    """`sound`, `cooked`, `short`, `too few solutions`, `no solution` or `unfinished`."""
    passed: bool
    """Whether it has the intended solutions and the published moves, whatever else it has."""
    unique: bool | None
    """None if a limit ended the search before that was known."""
    solutions: list[Solution] = field(repr=False)
    keys: list[Attack] = field(repr=False)
    tries: list[Attack] = field(repr=False)
    set_play: list[Defence] = field(repr=False)
    line: list[Move] = field(repr=False)
    """The main line of a win that the prover has found."""
    remarks: list[str]
    json: dict[str, Any] = field(repr=False)
    """The object that the command writes with `--json`."""
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


def solve_problem(
    problem: Board | Record | str,
    stipulation: str | None = None,
    *,
    variant: str | None = None,
    moves: int | None = None,
    solutions: int | None = None,
    mate_with: str | None = None,
    mate_on: int | str | None = None,
    uncapturable: Iterable[int | str] | str | None = None,
    time: float | None = None,
    nodes: int | None = None,
    threads: int = 1,
    hash: int | None = None,
    tables: Tables | None = None,
    cooks: bool = True,
    quick: bool = False,
    tree: bool = False,
    max_solutions: int | None = None,
    on_progress: Callable[[str], object] | None = None,
    stop: Event | None = None,
) -> Report:
    """Solves a board, a record, or a FEN or lists of pieces in the game `variant`, as `dilaram solve` does.

    For a record, the stipulation and the conditions are defaults, which its own opcodes override.
    """
    terms = {"variant": variant, "stipulation": stipulation, "moves": moves, "solutions": solutions}
    conditions = {"mate_with": mate_with, "mate_on": mate_on, "uncapturable": uncapturable}
    limits = {"time": time, "nodes": nodes, "threads": threads, "hash": hash, "max_solutions": max_solutions}
    work = {"tables": tables, "cooks": cooks, "quick": quick, "tree": tree}
    written, text = run_solver(problem, {**terms, **conditions}, {**limits, **work}, on_progress, stop)
    found = json.loads(written)
    return Report(
        name=found["name"],
        verdict=found["verdict"],
        passed=found["passed"],
        unique=found["unique"],
        solutions=[Solution(_moves(line), line["san"]) for line in found["solutions"]],
        keys=[_attack(key) for key in found.get("keys", [])],
        tries=[_attack(key) for key in found.get("tries", [])],
        set_play=[_defence(reply) for reply in found.get("set_play", [])],
        line=_moves(found.get("result", {}).get("line", {})),
        remarks=found["remarks"],
        json=found,
        text=text.rstrip("\n"),
    )


def _moves(line: dict[str, Any]) -> list[Move]:
    return [Move.from_uci(uci) for uci in line.get("coordinates", [])]


def _attack(found: dict[str, Any]) -> Attack:
    return Attack(
        Move.from_uci(found["coordinates"]),
        found["san"],
        found["zugzwang"],
        [_attack(threat) for threat in found["threats"]],
        [_defence(reply) for reply in found["variations"]],
        _defence(found["refutation"]) if "refutation" in found else None,
    )


def _defence(found: dict[str, Any]) -> Defence:
    answers = [_attack(answer) for answer in found.get("answers", [])]
    return Defence(Move.from_uci(found["coordinates"]), found["san"], answers)
