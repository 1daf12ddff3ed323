"""A row of the table: the same work through each interface, and through each peer."""

from dataclasses import dataclass, field

from programs import Run

import dilaram

COLUMNS = CLI, UCI, PYTHON, WASM = ("Command line", "UCI", "Python", "WebAssembly")
START_FENS = {name: dilaram.Board(name).fen() for name in ("chess", "shatranj")}


@dataclass
class Case:
    feature: str
    input: str
    # Whether the interfaces do the same work, so that their ratio means something.
    is_comparable: bool = True
    runs: dict[str, Run] = field(default_factory=dict)
    # Each peer with the interface that it is compared with.
    peers: dict[str, tuple[str, Run]] = field(default_factory=dict)


def line(variant: str, fen: str | None = None, turns: list[str] | None = None) -> dict[str, object]:
    return {"variant": variant, "fen": fen or START_FENS[variant], "turns": turns or []}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
