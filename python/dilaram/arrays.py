"""Boards and self-play files as NumPy arrays. This module alone needs NumPy."""

from collections.abc import Iterable
from os import PathLike
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._native import Board, pack_boards, pack_self_play
from ._values import KING, PAWN

__all__ = ["SelfPlay", "planes", "positions", "read_self_play"]

_Source: TypeAlias = Board | Iterable[Board] | NDArray[np.void] | np.void

# src/arrays.rs packs the same fields in the same order.
_POSITION = [
    ("pieces", "i1", (8, 8)),
    ("overloaded", "<u8"),
    ("turn", "?"),
    ("castling", "?", (2, 2)),
    ("leap", "?", (2,)),
    ("ep_square", "i1"),
    ("halfmove_clock", "<u2"),
]
_PLAYED = [
    ("game", "<u8"),
    ("score", "<i2"),
    ("result", "i1"),
    ("from_square", "u1"),
    ("to_square", "u1"),
    ("promotion", "u1"),
]


class SelfPlay(NamedTuple):
    variant: str
    positions: NDArray[np.void]


def positions(boards: Iterable[Board]) -> NDArray[np.void]:
    """A structured array with a record for each board."""
    return np.frombuffer(pack_boards(boards), np.dtype(_POSITION))


def read_self_play(path: str | PathLike[str]) -> SelfPlay:
    """Every position in which a move was played, in a file of `dilaram datagen` or `dilaram learn`."""
    variant, packed = pack_self_play(path)
    return SelfPlay(variant, np.frombuffer(packed, np.dtype(_POSITION + _PLAYED)))


def planes(source: _Source) -> NDArray[np.bool_]:
    """13 planes of 8 ranks by 8 files for each position: White's six types, Black's, the overloaded."""
    records = _records(source)
    types = np.arange(PAWN, KING + 1, dtype=np.int8)
    pieces = records["pieces"][..., None, :, :] == np.concatenate([types, -types])[:, None, None]
    bits = np.uint64(1) << np.arange(64, dtype=np.uint64).reshape(1, 8, 8)
    return np.concatenate([pieces, records["overloaded"][..., None, None, None] & bits != 0], axis=-3)


def _records(source: _Source) -> NDArray[np.void]:
    if not isinstance(source, Board | np.ndarray | np.void):
        return positions(source)
    array = np.asarray(source)
    if array.dtype == object:
        return positions(array.flat).reshape(array.shape)
    if not {"pieces", "overloaded"}.issubset(array.dtype.names or ()):
        raise TypeError(f"boards or their records are needed, not an array of {array.dtype}")
    return array
