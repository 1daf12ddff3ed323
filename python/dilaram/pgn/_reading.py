"""Reads games from paths and open files."""

import io
import os
from collections.abc import Callable, Iterable, Iterator
from typing import IO

from .._files import chunks, encoding_of, read_ahead, read_all
from .._native import PgnReader
from ._checks import require_type
from ._nodes import Game


def read_games(
    source: str | os.PathLike[str] | IO[str] | IO[bytes],
    variant: str = "chess",
    *,
    encoding: str | None = None,
    on_error: Callable[[ValueError], object] | None = None,
) -> Iterator[Game]:
    """The games of a path or an open file, one at a time. `variant` is for games with no Variant tag.

    A bad game raises ValueError. If `on_error` is given, it gets the error instead and reading goes on.
    """
    yield from read_all(
        source, encoding, on_error, lambda parts, advice: PgnReader(parts, variant, False, advice)
    )


def read_game(handle: IO[str] | IO[bytes], variant: str = "chess") -> Game | None:
    """The next game of a file that can seek, or None at its end. After a bad game, the next can be read."""
    require_type(hasattr(handle, "readline"), "an open file", handle)
    if not handle.seekable():
        raise io.UnsupportedOperation("the file cannot seek; use read_games")
    taken = bytearray()
    advice = f"{encoding_of(handle, None)}; open the file as text, in its encoding"
    lines = _recorded(chunks(handle, handle.readline), taken)
    reader = PgnReader(lines, variant, one_game=True, encoding_advice=advice)
    try:
        game = reader.read()
    except UnicodeError as error:
        # The file has dropped the block that it could not decode, and would go on inside some later game.
        handle.seek(0, os.SEEK_END)
        remedy = "read_games(path, on_error=...) skips just the games that have a bad byte"
        raise ValueError(f"{error}; reading stops here, but {remedy}") from error
    if game and not reader.offset:
        # The game is so long that its end was not found.
        handle.seek(0, os.SEEK_END)
    elif game and (unused := bytes(taken[reader.offset :])):
        read_ahead[handle] = unused, handle.tell()
    if isinstance(game, ValueError):
        raise game
    return game


def _recorded(parts: Iterable[bytes], record: bytearray) -> Iterator[bytes]:
    for chunk in parts:
        record.extend(chunk)
        yield chunk
