"""The tree of a game. Its classes have slots, so that assigning a misspelled attribute raises."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from .._native import MAX_PLIES, Board, Move, pgn_start, write_pgn
from . import _pickling
from ._checks import DEFAULT_TAGS, comment_list, nag_set, require_type, tag_list

if TYPE_CHECKING:
    from ._records import Unbuilt

_Comments: TypeAlias = str | Iterable[str]
_Variation: TypeAlias = "int | Move | GameNode"


class _Position(NamedTuple):
    """A node's position. Nodes cache it, so that checking or writing a move does not replay the game."""

    board: Board
    depth: int
    game: Game
    start: Board
    """The cache is valid for as long as the game has this very object as its start."""

    def is_valid(self) -> bool:
        return self.game._start() is self.start

    def after(self, move: Move) -> _Position:
        require_type(isinstance(move, Move), "a dilaram.Move", move)
        if self.depth == MAX_PLIES:
            raise ValueError(f"the game is longer than the limit of {MAX_PLIES} plies")
        board = self.board.copy()
        board.push(move)
        board.clear_stack()
        return _Position(board, self.depth + 1, self.game, self.start)


class GameNode:
    """A point in a game. The first of its `variations` is the main line."""

    __slots__ = ("__weakref__", "_comments", "nags", "variations")

    def __init__(self) -> None:
        self._comments: list[str] = []
        self.nags: set[int] = set()
        self.variations: list[ChildNode] = []

    @property
    def parent(self) -> GameNode | None:
        return None

    @property
    def move(self) -> Move | None:
        return None

    @property
    def comments(self) -> list[str]:
        return self._comments

    @comments.setter
    def comments(self, comments: _Comments) -> None:
        self._comments = comment_list(comments)

    @property
    def comment(self) -> str:
        """The comments joined into one."""
        return " ".join(self._comments)

    @comment.setter
    def comment(self, comment: _Comments) -> None:
        self.comments = comment

    def add_variation(
        self,
        move: Move,
        *,
        comment: _Comments = "",
        starting_comment: _Comments = "",
        nags: Iterable[int] = (),
    ) -> ChildNode:
        """Adds a move after the other variations. An illegal one raises."""
        self.add_line([move], comment=comment, starting_comment=starting_comment, nags=nags)
        return self.variations[-1]

    def add_main_variation(
        self, move: Move, *, comment: _Comments = "", nags: Iterable[int] = ()
    ) -> ChildNode:
        self.promote_to_main(self.add_variation(move, comment=comment, nags=nags))
        return self.variations[0]

    def add_line(
        self,
        moves: Iterable[Move],
        *,
        comment: _Comments = "",
        starting_comment: _Comments = "",
        nags: Iterable[int] = (),
    ) -> GameNode:
        """Adds moves one after another, or none if one is illegal. Returns the last node.

        `starting_comment` goes before the first move, and `comment` and `nags` after the last.
        """
        before, after, nags = comment_list(starting_comment), comment_list(comment), nag_set(nags)
        end, position, line = self, self._position(), []
        for move in moves:
            end = ChildNode(end, move)
            end._cached = position = position.after(move)
            line.append(end)
        for node in line:
            node.parent.variations.append(node)
        if line:
            line[0].starting_comments = before
        end.comments.extend(after)
        end.nags = {*end.nags, *nags}
        return end

    def variation(self, move: _Variation) -> ChildNode:
        """The child with this index or this move. A child stands for itself."""
        if isinstance(move, int):
            return self.variations[move]
        for child in self.variations:
            if child is move or child.move == move:
                return child
        raise KeyError(move)

    def has_variation(self, move: _Variation) -> bool:
        try:
            self.variation(move)
        except LookupError:
            return False
        return True

    def remove_variation(self, move: _Variation) -> None:
        self.variations.remove(self.variation(move))

    def promote_to_main(self, move: _Variation) -> None:
        self.variations.insert(0, self.variations.pop(self.variations.index(self.variation(move))))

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

    def is_end(self) -> bool:
        return not self.variations

    def is_mainline(self) -> bool:
        return all(node is node.parent.next() for node in self._path()[1])

    def game(self) -> Game:
        return self._path()[0]

    def ply(self) -> int:
        return self._position().board.ply()

    def turn(self) -> bool:
        return self._position().board.turn

    def board(self) -> Board:
        """A new board at this point, with the moves that lead to it."""
        game, path = self._path()
        board = game._start().copy()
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

    def _position(self) -> _Position:
        node, uncached = self, []
        while (position := node._cached_position()) is None:
            assert isinstance(node, ChildNode)
            uncached.append(node)
            node = node.parent
        for child in reversed(uncached):
            child._cached = position = position.after(child.move)
        return position

    def _cached_position(self) -> _Position | None:
        raise NotImplementedError


class ChildNode(GameNode):
    """A move with its annotations. Make one with `add_variation`."""

    __slots__ = ("_cached", "_move", "_parent", "_starting_comments")

    def __init__(self, parent: GameNode, move: Move) -> None:
        super().__init__()
        self._parent, self._move = parent, move
        self._starting_comments: list[str] = []
        self._cached: _Position | None = None

    @property
    def parent(self) -> GameNode:
        return self._parent

    @parent.setter
    def parent(self, parent: GameNode) -> None:
        self.game()._forget_positions()
        self._parent = parent

    @property
    def move(self) -> Move:
        return self._move

    @move.setter
    def move(self, move: Move) -> None:
        self.game()._forget_positions()
        self._move = move

    @property
    def starting_comments(self) -> list[str]:
        return self._starting_comments

    @starting_comments.setter
    def starting_comments(self, comments: _Comments) -> None:
        self._starting_comments = comment_list(comments)

    @property
    def starting_comment(self) -> str:
        return " ".join(self._starting_comments)

    @starting_comment.setter
    def starting_comment(self, comment: _Comments) -> None:
        self.starting_comments = comment

    def san(self) -> str:
        return self.parent._position().board.san(self.move)

    def uci(self) -> str:
        return self.move.uci()

    def _cached_position(self) -> _Position | None:
        return self._cached if self._cached and self._cached.is_valid() else None

    def __str__(self) -> str:
        """The PGN of the moves from this one on."""
        board = self.parent._position().board
        rest = Game({"Variant": board.variant, "FEN": board.fen()})
        rest.variations = [self]
        return str(rest).partition("\n\n")[2].removesuffix("*").rstrip()

    def __reduce__(self) -> tuple[Any, ...]:
        return _pickling.reduce_child(self)

    def __copy__(self) -> ChildNode:
        # A node is pickled as a path into its game, which a shallow copy would follow back to this node.
        return copy.deepcopy(self)


class Game(GameNode):
    """The root. The headers `Variant` and `FEN` say where the game starts, and `str()` gives its PGN."""

    __slots__ = ("_start_board", "_start_headers", "_unbuilt", "_variations", "headers")

    def __init__(self, headers: Mapping[str, str] | None = None) -> None:
        super().__init__()
        require_type(headers is None or isinstance(headers, Mapping), "a mapping of tags", headers)
        self.headers = DEFAULT_TAGS | dict(tag_list(headers) if headers else ())
        self._unbuilt: Unbuilt | None = None
        self._start_board: Board | None = None
        self._start_headers: dict[str, str] = {}

    @property
    def variations(self) -> list[ChildNode]:
        if unbuilt := self._unbuilt:
            children = unbuilt.children_of(self)
            # Another thread may have finished first.
            if self._unbuilt:
                self._variations, self._unbuilt = children, None
        return self._variations

    @variations.setter
    def variations(self, children: list[ChildNode]) -> None:
        self._variations, self._unbuilt = children, None

    def mainline_moves(self) -> list[Move]:
        unbuilt = self._unbuilt
        return unbuilt.moves.mainline() if unbuilt else super().mainline_moves()

    @classmethod
    def from_board(cls, board: Board) -> Game:
        require_type(isinstance(board, Board), "a dilaram.Board", board)
        game = cls({"Result": board.result()})
        game.setup(board.root())
        game.add_line(board.move_stack)
        return game

    def setup(self, board: Board | str) -> None:
        """Starts the game from a board's position, or from a FEN of the game's variant."""
        if isinstance(board, str):
            board = pgn_start(tag_list({**self.headers, "FEN": board}))
        require_type(isinstance(board, Board), "a dilaram.Board or a FEN", board)
        self.headers.update(Variant=board.variant, FEN=board.fen())
        if board == Board(board.variant):
            del self.headers["FEN"]

    def _start(self) -> Board:
        """The starting position. It remains the same object until the headers give another position."""
        if self._start_board is None or self.headers != self._start_headers:
            board = pgn_start(tag_list(self.headers))
            self._start_headers = dict(self.headers)
            if self._start_board is None or board != self._start_board:
                self._start_board = board
        return self._start_board

    def _forget_positions(self) -> None:
        self._start_board = None

    def _cached_position(self) -> _Position:
        return _Position(self._start(), 0, self, self._start())

    def __str__(self) -> str:
        return write_pgn(self).rstrip()

    def __reduce__(self) -> tuple[Any, ...]:
        return _pickling.reduce_game(self)
