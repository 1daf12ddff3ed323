"""Positions with their operations, read from EPD and written to it."""

import io
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import IO, Any

from ._files import read_all
from ._native import Board, EpdReader, Move, epd_moves, write_epd

__all__ = ["Record", "read_records"]


@dataclass
class Record:
    """One line of EPD, which `str()` gives."""

    board: Board
    """It holds what `variant`, `hmvc` and `fmvn` say."""
    operations: dict[str, Any] = field(default_factory=dict)
    """Operands are read as text. They may also be given as numbers, moves or lists of moves."""
    notes: list[str] = field(default_factory=list)
    """The texts between semicolons that are not operations."""

    @staticmethod
    def from_line(line: str, variant: str = "shatranj") -> "Record":
        """Reads one line. `variant` is for a line that does not name its game."""
        if not isinstance(line, str):
            raise TypeError(f"a str is needed, not {type(line).__name__}")
        records = list(read_records(io.StringIO(line), variant))
        if len(records) != 1:
            raise ValueError(f"the text holds {len(records)} records, not one")
        return records[0]

    def best_moves(self) -> list[Move]:
        """The moves that `bm` names."""
        return epd_moves(self, "bm")

    def avoid_moves(self) -> list[Move]:
        """The moves that `am` names."""
        return epd_moves(self, "am")

    def published_line(self) -> list[Move]:
        """The moves of `pv`, or else of `c0` if that is a line of moves."""
        return epd_moves(self, "pv")

    def __str__(self) -> str:
        return write_epd(self)


def read_records(
    source: str | os.PathLike[str] | IO[str] | IO[bytes],
    variant: str = "shatranj",
    *,
    encoding: str | None = None,
    on_error: Callable[[ValueError], object] | None = None,
) -> Iterator[Record]:
    """The records of a path or an open file, one at a time. `variant` is for lines that name no game.

    A bad line raises ValueError. If `on_error` is given, it gets the error instead and reading goes on.
    """
    yield from read_all(source, encoding, on_error, lambda parts, advice: EpdReader(parts, variant, advice))
