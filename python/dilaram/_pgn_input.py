"""Open files, as the streams of bytes that the native PGN reader takes."""

import codecs
import io
import os
from collections.abc import Callable, Iterator
from typing import IO, TypeAlias
from weakref import WeakKeyDictionary

File: TypeAlias = IO[str] | IO[bytes]

_CHUNK_SIZE = 4096
# What has been read of a file's next game, and where the file then stood. To seek back instead would make a
# compressed file start again from its beginning.
_read_ahead: WeakKeyDictionary[File, tuple[bytes, int]] = WeakKeyDictionary()


class Stream:
    """Chunks of any size, read as a file is."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks, self._rest = chunks, b""

    def read(self, size: int) -> bytes:
        if not self._rest:
            self._rest = next(filter(None, self._chunks), b"")
        taken, self._rest = self._rest[:size], self._rest[size:]
        return taken


def whole(file: File, encoding: str | None) -> Stream:
    """The rest of a file. `encoding` is for a binary one."""
    chunks = _chunks(file, file.read)
    if encoding is None or isinstance(file.read(0), str):
        return Stream(chunks)
    try:
        "".encode(encoding)
    except LookupError as error:
        raise ValueError(str(error)) from None
    return Stream(text.encode() for text in codecs.iterdecode(chunks, encoding))


class Lines(Stream):
    """Takes no line from a file before it is needed, and can put back what was not used."""

    def __init__(self, file: File) -> None:
        if not file.seekable():
            raise io.UnsupportedOperation("the file cannot seek; use read_games")
        self._file, self._taken = file, bytearray()
        super().__init__(_noted(_chunks(file, file.readline), self._taken))

    def put_back_from(self, offset: int) -> None:
        if unused := bytes(self._taken[offset:]):
            _read_ahead[self._file] = unused, self._file.tell()

    def skip_to_end(self) -> None:
        self._file.seek(0, os.SEEK_END)


def _noted(chunks: Iterator[bytes], notes: bytearray) -> Iterator[bytes]:
    for chunk in chunks:
        notes.extend(chunk)
        yield chunk


def _chunks(file: File, read: Callable[[int], str | bytes]) -> Iterator[bytes]:
    """A binary file as it is, or a text file in UTF-8, after what was put back."""
    if file in _read_ahead:
        unused, place = _read_ahead.pop(file)
        if file.tell() == place:
            yield unused
    while chunk := read(_CHUNK_SIZE):
        yield chunk.encode(errors="surrogateescape") if isinstance(chunk, str) else chunk
