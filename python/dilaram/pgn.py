"""Games as trees of moves, read from PGN and written to it."""

from __future__ import annotations

import io
import os
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any, TypeAlias

from ._native import Board, Move, PgnReader, pgn_start, write_pgn

__all__ = ["ChildNode", "Game", "GameNode", "read_game", "read_games"]

# As the native part has a game: a line is a comment and its moves, each with the lines that could replace it.
_Line: TypeAlias = "tuple[str, list[tuple[Move, Iterable[int], str, list[_Line]]]]"
_Tags: TypeAlias = list[tuple[str, str]]

_PICKLE_VERSION = 1
# Tags that get their usual letter case, so that they can be looked up.
_ROSTER = ["Event", "Site", "Date", "Round", "White", "Black", "Result", "Variant", "FEN"]
_STANDARD_TAGS = {name.lower(): name for name in _ROSTER}


class GameNode:
    """A point in a game. The first of its `variations` is the main line."""

    parent: GameNode | None = None
    move: Move | None = None

    def __init__(self, comment: str = "") -> None:
        self.comment = comment
        self.variations: list[ChildNode] = []

    def add_variation(
        self, move: Move, *, comment: str = "", starting_comment: str = "", nags: Iterable[int] = ()
    ) -> ChildNode:
        """Adds a move after the others. Whether it is legal is judged when it is played or written."""
        node = ChildNode(self, move, comment, starting_comment, nags)
        self.variations.append(node)
        return node

    def add_line(self, moves: Iterable[Move]) -> GameNode:
        """Adds moves one after another, and returns the last node."""
        node = self
        for move in moves:
            node = node.add_variation(move)
        return node

    def next(self) -> ChildNode | None:
        return self.variations[0] if self.variations else None

    def mainline(self) -> list[ChildNode]:
        nodes, node = [], self.next()
        while node:
            nodes.append(node)
            node = node.next()
        return nodes

    def mainline_moves(self) -> list[Move]:
        return [node.move for node in self.mainline()]

    def end(self) -> GameNode:
        return [self, *self.mainline()][-1]

    def board(self) -> Board:
        """A new board at this point, with the moves that lead to it."""
        node, moves = self, []
        while isinstance(node, ChildNode):
            moves.append(node.move)
            node = node.parent
        assert isinstance(node, Game)
        board = pgn_start(list(node.headers.items()))
        for move in reversed(moves):
            board.push(move)
        return board


class ChildNode(GameNode):
    """A move, and what is said before and after it."""

    parent: GameNode
    move: Move

    def __init__(
        self, parent: GameNode, move: Move, comment: str, starting_comment: str, nags: Iterable[int]
    ):
        super().__init__(comment)
        self.parent, self.move, self.starting_comment, self.nags = parent, move, starting_comment, set(nags)

    def san(self) -> str:
        return self.parent.board().san(self.move)


class Game(GameNode):
    """The root. The headers `Variant` and `FEN` say where it starts, and `str()` gives its PGN."""

    def __init__(self, headers: dict[str, str] | None = None) -> None:
        super().__init__()
        self.headers = {"Result": "*", **(headers or {})}

    @classmethod
    def from_board(cls, board: Board) -> Game:
        game, start = cls({"Variant": board.variant, "Result": board.result()}), board.root()
        if start != Board(board.variant):
            game.headers["FEN"] = start.fen()
        game.add_line(board.move_stack)
        return game

    def __str__(self) -> str:
        return write_pgn(self).rstrip()

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickling would otherwise recurse once for each move.
        return _unpickle, (_PICKLE_VERSION, list(self.headers.items()), _line(self.comment, self.next()))


def read_games(
    source: str | os.PathLike[str] | IO[str] | IO[bytes],
    variant: str = "chess",
    *,
    encoding: str = "utf-8",
    on_error: Callable[[ValueError], object] | None = None,
) -> Iterator[Game]:
    """The games of a path or an open file, one at a time. `variant` is for those that name none.

    A bad game raises ValueError, unless there is an `on_error` to take it: then reading goes on.
    """
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            yield from read_games(file, variant, encoding=encoding, on_error=on_error)
        return
    is_text = isinstance(source.read(0), str)
    reader = PgnReader(_Bytes(source).read, variant, None if is_text else encoding)
    while game := reader.read():
        if isinstance(game, Game):
            yield game
        elif on_error:
            on_error(game)
        else:
            raise game


def read_game(handle: IO[str] | IO[bytes], variant: str = "chess") -> Game | None:
    """The next game of a file that can seek, or None at its end. After a bad game comes the next."""
    if not handle.seekable():
        raise io.UnsupportedOperation("the file cannot seek; use read_games")
    start, stream, seen = handle.tell(), _Bytes(handle), bytearray()

    def read(size: int) -> bytes:
        seen.extend(chunk := stream.read(size))
        return chunk

    reader = PgnReader(read, variant, None)
    game = reader.read()
    if reader.offset:
        # The reader has looked ahead.
        handle.seek(start)
        is_text = isinstance(handle.read(0), str)
        handle.read(len(seen[: reader.offset].decode(errors="surrogateescape")) if is_text else reader.offset)
    else:
        # No game is left, or one is so long that its end was not found.
        handle.seek(0, os.SEEK_END)
    if isinstance(game, ValueError):
        raise game
    return game


class _Bytes:
    """A binary file as it is, or a text file in UTF-8."""

    def __init__(self, file: IO[str] | IO[bytes]) -> None:
        self._file, self._rest = file, b""

    def read(self, size: int) -> bytes:
        if not self._rest:
            chunk = self._file.read(size)
            self._rest = chunk.encode(errors="surrogateescape") if isinstance(chunk, str) else chunk
        taken, self._rest = self._rest[:size], self._rest[size:]
        return taken


def _from_record(tags: _Tags, line: _Line) -> Game:
    game = Game()
    game.headers = {}
    for name, value in tags:
        game.headers.setdefault(_STANDARD_TAGS.get(name.lower(), name), value)
    game.comment = line[0]
    _grow(game, ("", line[1]))
    return game


def _grow(node: GameNode, line: _Line) -> None:
    starting_comment, moves = line
    for move, nags, comment, others in moves:
        # A variation with no moves is only a comment.
        comment = " ".join(filter(None, [comment, *(text for text, moves in others if not moves)]))
        child = node.add_variation(move, comment=comment, starting_comment=starting_comment, nags=nags)
        for other in others:
            _grow(node, other)
        node, starting_comment = child, ""


def _to_record(game: Game, most_depth: int) -> tuple[_Tags, _Line]:
    if not isinstance(game, Game):
        raise TypeError(f"a pgn.Game is needed, not {type(game).__name__}")
    return list(game.headers.items()), _line(game.comment, game.next(), most_depth)


def _line(comment: str, node: ChildNode | None, depth_left: float = float("inf")) -> _Line:
    if depth_left < 0:
        raise ValueError("the variations lie too deep within one another")
    moves: list[tuple[Move, Iterable[int], str, list[_Line]]] = []
    # PGN has no place before a move but after the one before.
    comments = [comment]
    while node:
        comments[-1] = " ".join(filter(None, [comments[-1], node.starting_comment]))
        main, *others = node.parent.variations
        lines = [_line("", other, depth_left - 1) for other in others] if node is main else []
        moves.append((node.move, sorted(node.nags), "", lines))
        comments.append(node.comment)
        node = node.next()
    return comments[0], [
        (move, nags, text, lines) for (move, nags, _, lines), text in zip(moves, comments[1:], strict=True)
    ]


def _unpickle(version: int, tags: _Tags, line: _Line) -> Game:
    if version > _PICKLE_VERSION:
        raise ValueError(f"the pickle has version {version}, which needs a later release")
    return _from_record(tags, line)
