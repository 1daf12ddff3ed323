"""Feeds paths and open files to the native PGN and EPD readers, which take bytes."""

import codecs
import contextlib
import io
import os
from collections.abc import Callable, Iterator
from typing import IO, Protocol, TypeAlias, TypeVar
from weakref import WeakKeyDictionary

File: TypeAlias = IO[str] | IO[bytes]
Source: TypeAlias = str | os.PathLike[str] | File
_Record = TypeVar("_Record", covariant=True)

_CHUNK_SIZE = 4096

# This error handler turns a bad byte into a lone surrogate. That reaches the native reader as invalid UTF-8,
# so the reader refuses just the record that holds it. "surrogateescape" cannot do this for UTF-16.
_MARK_BAD_BYTES = "dilaram.mark"
codecs.register_error(_MARK_BAD_BYTES, lambda error: ("\udcff", error.end))

# For each file, what `read_game` has read of the next game, and the file's position at that time. Seeking
# back instead would make a compressed file start again from its beginning.
read_ahead: WeakKeyDictionary[File, tuple[bytes, int]] = WeakKeyDictionary()


class _Reader(Protocol[_Record]):
    def read(self) -> _Record | ValueError | None: ...


def read_all(
    source: Source,
    encoding: str | None,
    on_error: Callable[[ValueError], object] | None,
    make_reader: Callable[[Iterator[bytes], str], _Reader[_Record]],
) -> Iterator[_Record]:
    """The records of a path or an open file. `make_reader` gets the bytes, and advice on their encoding."""
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            yield from read_all(file, encoding, on_error, make_reader)
        return
    if not hasattr(source, "read"):
        raise TypeError(f"a path or an open file is needed, not {type(source).__name__}")
    parts = chunks(source, source.read)
    if encoding is not None and not isinstance(source.read(0), str):
        _check_encoding(encoding)
        parts = map(_utf8, codecs.iterdecode(parts, encoding, _MARK_BAD_BYTES))
    reader = make_reader(parts, f"{encoding_of(source, encoding)}; name its encoding")
    while (record := reader.read()) is not None:
        if not isinstance(record, ValueError):
            yield record
        elif on_error:
            on_error(record)
        else:
            raise record


def chunks(file: File, read: Callable[[int], str | bytes]) -> Iterator[bytes]:
    """What was read ahead, and then the rest of the file. Text is given in UTF-8."""
    if isinstance(file, io.TextIOWrapper) and file.errors == "strict" and not file.writable():
        # At a bad byte the file would drop a block of good records. It refuses the change once read from.
        with contextlib.suppress(io.UnsupportedOperation):
            file.reconfigure(errors=_MARK_BAD_BYTES)
    if file in read_ahead:
        unused, position = read_ahead.pop(file)
        if file.tell() == position:
            yield unused
    while chunk := read(_CHUNK_SIZE):
        yield _utf8(chunk) if isinstance(chunk, str) else bytes(chunk)


def _utf8(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def encoding_of(file: File, named: str | None) -> str:
    return getattr(file, "encoding", None) or named or "UTF-8"


def _check_encoding(name: str) -> None:
    try:
        "".encode(name)
    except LookupError as error:
        raise ValueError(str(error)) from None
