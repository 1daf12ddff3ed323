"""Feeds paths and open files to the native PGN reader, which takes bytes."""

import codecs
import contextlib
import io
import os
from collections.abc import Callable, Iterable, Iterator
from typing import IO, TypeAlias
from weakref import WeakKeyDictionary

from .._native import PgnReader
from ._checks import require_type
from ._nodes import Game

_File: TypeAlias = IO[str] | IO[bytes]

_CHUNK_SIZE = 4096

# This error handler turns a bad byte into a lone surrogate. That reaches the native reader as invalid UTF-8,
# so the reader refuses just the game that holds it. "surrogateescape" cannot do this for UTF-16.
_MARK_BAD_BYTES = "dilaram.mark"
codecs.register_error(_MARK_BAD_BYTES, lambda error: ("\udcff", error.end))

# For each file, what `read_game` has read of the next game, and the file's position at that time. Seeking
# back instead would make a compressed file start again from its beginning.
_read_ahead: WeakKeyDictionary[_File, tuple[bytes, int]] = WeakKeyDictionary()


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
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            yield from read_games(file, variant, encoding=encoding, on_error=on_error)
        return
    require_type(hasattr(source, "read"), "a path or an open file", source)
    chunks = _chunks(source, source.read)
    if encoding is not None and not isinstance(source.read(0), str):
        _check_encoding(encoding)
        chunks = map(_utf8, codecs.iterdecode(chunks, encoding, _MARK_BAD_BYTES))
    advice = f"{_encoding(source, encoding)}; name its encoding"
    reader = PgnReader(chunks, variant, one_game=False, encoding_advice=advice)
    while game := reader.read():
        if isinstance(game, Game):
            yield game
        elif on_error:
            on_error(game)
        else:
            raise game


def read_game(handle: IO[str] | IO[bytes], variant: str = "chess") -> Game | None:
    """The next game of a file that can seek, or None at its end. After a bad game, the next can be read."""
    require_type(hasattr(handle, "readline"), "an open file", handle)
    if not handle.seekable():
        raise io.UnsupportedOperation("the file cannot seek; use read_games")
    taken = bytearray()
    advice = f"{_encoding(handle, None)}; open the file as text, in its encoding"
    lines = _recorded(_chunks(handle, handle.readline), taken)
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
        _read_ahead[handle] = unused, handle.tell()
    if isinstance(game, ValueError):
        raise game
    return game


def _chunks(file: _File, read: Callable[[int], str | bytes]) -> Iterator[bytes]:
    """What was read ahead, and then the rest of the file. Text is given in UTF-8."""
    if isinstance(file, io.TextIOWrapper) and file.errors == "strict" and not file.writable():
        # At a bad byte the file would drop a whole block of good games. It refuses the change once read from.
        with contextlib.suppress(io.UnsupportedOperation):
            file.reconfigure(errors=_MARK_BAD_BYTES)
    if file in _read_ahead:
        unused, position = _read_ahead.pop(file)
        if file.tell() == position:
            yield unused
    while chunk := read(_CHUNK_SIZE):
        yield _utf8(chunk) if isinstance(chunk, str) else bytes(chunk)


def _recorded(chunks: Iterable[bytes], record: bytearray) -> Iterator[bytes]:
    for chunk in chunks:
        record.extend(chunk)
        yield chunk


def _utf8(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def _encoding(file: _File, named: str | None) -> str:
    return getattr(file, "encoding", None) or named or "UTF-8"


def _check_encoding(name: str) -> None:
    try:
        "".encode(name)
    except LookupError as error:
        raise ValueError(str(error)) from None
