"""Games as trees of moves, read from PGN and written to it."""

from __future__ import annotations

import copy
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import IO, Any, TypeAlias

from . import _pgn_input
from ._native import Board, Move, PgnReader, pgn_start, write_pgn

__all__ = ["ChildNode", "Game", "GameNode", "read_game", "read_games"]

# As the native part has a game: a line is a comment and its moves, each with the lines that could replace it.
_Line: TypeAlias = "tuple[str, list[tuple[Move, Iterable[int], str, list[_Line]]]]"
_Tags: TypeAlias = list[tuple[str, str]]
# As a pickle has a node: its parent's index, its move, its comment, its starting comment and its glyphs.
_FlatNode: TypeAlias = tuple[int, Move | None, str, str, set[int]]

_PICKLE_VERSION = 1
_DEFAULT_TAGS = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
    "Result": "*",
}
# Tags that get their usual letter case, so that they can be looked up.
_STANDARD_TAGS = {name.lower(): name for name in [*_DEFAULT_TAGS, "Variant", "FEN"]}


class GameNode:
    """A point in a game. The first of its `variations` is the main line."""

    parent: GameNode | None = None
    move: Move | None = None
    starting_comment = ""

    def __init__(self, comment: str = "") -> None:
        self.comment = comment
        self.nags: set[int] = set()
        self.variations: list[ChildNode] = []

    def add_variation(
        self, move: Move, *, comment: str = "", starting_comment: str = "", nags: Iterable[int] = ()
    ) -> ChildNode:
        """Adds a move after the others. Whether it is legal is judged when it is played or written."""
        _require(isinstance(move, Move), "a dilaram.Move", move)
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
        game, path = self._path()
        board = pgn_start(_tags(game.headers))
        for node in path:
            board.push(node.move)
        return board

    def _path(self) -> tuple[Game, list[ChildNode]]:
        """The root, and the nodes from there to this one."""
        node, path = self, []
        while isinstance(node, ChildNode):
            path.append(node)
            node = node.parent
        assert isinstance(node, Game)
        return node, path[::-1]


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

    def __str__(self) -> str:
        """The moves from this one on, as PGN has them."""
        board = self.parent.board()
        rest = Game({"Variant": board.variant, "FEN": board.fen()})
        rest.variations = [self]
        return str(rest).partition("\n\n")[2].removesuffix("*").rstrip()

    def __reduce__(self) -> tuple[Any, ...]:
        game, path = self._path()
        if any(node not in node.parent.variations for node in path):
            raise ValueError("the node has been taken out of its game")
        return _descend, (game, [node.parent.variations.index(node) for node in path])

    def __copy__(self) -> ChildNode:
        # `__reduce__` alone would lead back to this very node.
        return copy.deepcopy(self)


class Game(GameNode):
    """The root. The headers `Variant` and `FEN` say where it starts, and `str()` gives its PGN."""

    def __init__(self, headers: Mapping[str, str] | None = None) -> None:
        super().__init__()
        _require(isinstance(headers, Mapping | None), "a mapping of tags", headers)
        self.headers = _DEFAULT_TAGS | dict(_tags(headers or {}))

    @classmethod
    def from_board(cls, board: Board) -> Game:
        _require(isinstance(board, Board), "a dilaram.Board", board)
        game, start = cls({"Variant": board.variant, "Result": board.result()}), board.root()
        if start != Board(board.variant):
            game.headers["FEN"] = start.fen()
        game.add_line(board.move_stack)
        return game

    def __str__(self) -> str:
        return write_pgn(self).rstrip()

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickling would otherwise recurse once for each move.
        return _unpickle, (_PICKLE_VERSION, self.headers, _flatten(self))


def read_games(
    source: str | os.PathLike[str] | IO[str] | IO[bytes],
    variant: str = "chess",
    *,
    encoding: str | None = None,
    on_error: Callable[[ValueError], object] | None = None,
) -> Iterator[Game]:
    """The games of a path or an open file, one at a time. `variant` is for those that name none.

    A bad game raises ValueError, unless there is an `on_error` to take it: then reading goes on.
    """
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            yield from read_games(file, variant, encoding=encoding, on_error=on_error)
        return
    _require(hasattr(source, "read"), "a path or an open file", source)
    reader = PgnReader(_pgn_input.whole(source, encoding).read, variant, one_game=False)
    while game := reader.read():
        if isinstance(game, Game):
            yield game
        elif on_error:
            on_error(game)
        else:
            raise game


def read_game(handle: IO[str] | IO[bytes], variant: str = "chess") -> Game | None:
    """The next game of a file that can seek, or None at its end. After a bad game comes the next."""
    _require(hasattr(handle, "readline"), "an open file", handle)
    lines = _pgn_input.Lines(handle)
    reader = PgnReader(lines.read, variant, one_game=True)
    try:
        game = reader.read()
    except UnicodeError as error:
        # A text file drops the whole block that it could not decode, and would go on within some later game.
        lines.skip_to_end()
        remedy = "read_games(path, on_error=...) skips just the games that are not UTF-8"
        raise ValueError(f"{error}; reading stops here, but {remedy}") from error
    if reader.offset:
        lines.put_back_from(reader.offset)
    elif game:
        # The game is so long that its end was not found.
        lines.skip_to_end()
    if isinstance(game, ValueError):
        raise game
    return game


def _require(is_right: bool, needed: str, given: object) -> None:
    if not is_right:
        raise TypeError(f"{needed} is needed, not {type(given).__name__}")


def _standard_name(tag: str) -> str:
    return _STANDARD_TAGS.get(tag.lower(), tag)


def _tags(headers: Mapping[str, str]) -> _Tags:
    """Of two spellings of a standard tag the later counts, since the earlier may be only its default."""
    for name, value in headers.items():
        _require(isinstance(name, str), "for a tag's name a str", name)
        _require(isinstance(value, str), f"for the tag {name} a str", value)
    return list({_standard_name(name): value for name, value in headers.items()}.items())


def _from_record(tags: _Tags, line: _Line) -> Game:
    headers: dict[str, str] = {}
    for name, value in tags:
        headers.setdefault(_standard_name(name), value)
    game = Game(headers)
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
    _require(isinstance(game, Game), "a pgn.Game", game)
    return _tags(game.headers), _line(game.comment, game.next(), most_depth)


def _line(comment: str, node: ChildNode | None, depth_left: int) -> _Line:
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


def _flatten(game: Game) -> list[_FlatNode]:
    nodes: list[tuple[int, GameNode]] = [(0, game)]
    for index, (_, node) in enumerate(nodes):
        nodes.extend((index, child) for child in node.variations)
    return [(parent, node.move, node.comment, node.starting_comment, node.nags) for parent, node in nodes]


def _unpickle(version: int, headers: dict[str, str], flat: list[_FlatNode]) -> Game:
    if version > _PICKLE_VERSION:
        raise ValueError(f"the pickle has version {version}, which needs a later release")
    game = Game()
    game.headers = dict(headers)
    nodes: list[GameNode] = []
    for parent, move, comment, starting_comment, nags in flat:
        node = game if move is None else nodes[parent].add_variation(move)
        node.comment, node.starting_comment, node.nags = comment, starting_comment, set(nags)
        nodes.append(node)
    return game


def _descend(node: GameNode, choices: list[int]) -> GameNode:
    for choice in choices:
        node = node.variations[choice]
    return node
