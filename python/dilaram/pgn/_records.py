"""Converts between a tree of nodes and the nested tuples of `src/pgn.rs`, which calls these functions."""

from collections.abc import Iterable
from typing import TypeAlias

from .._native import Move, PgnMoves
from ._checks import comment_list, require_type, standard_name, tag_list
from ._nodes import ChildNode, Game, GameNode

# A move, its NAGs, its comments, and the lines that could be played instead of it.
_Entry: TypeAlias = "tuple[Move, Iterable[int], list[str], list[_Line]]"
# The comments before the first move, and the moves.
_Line: TypeAlias = "tuple[list[str], list[_Entry]]"
_Tags: TypeAlias = list[tuple[str, str]]


def from_record(tags: _Tags, comments: list[str], moves: PgnMoves) -> Game:
    headers: dict[str, str] = {}
    for name, value in tags:
        headers.setdefault(standard_name(name), value)
    game = Game()
    game.headers.update(headers)
    game._comments, game._unbuilt = comments, Unbuilt(moves)
    return game


class Unbuilt:
    """Moves that the reader has checked. Their nodes are slow to make, and many programs need none."""

    __slots__ = ("moves",)

    def __init__(self, moves: PgnMoves) -> None:
        self.moves = moves

    def children_of(self, game: Game) -> list[ChildNode]:
        children: list[ChildNode] = []
        _attach(game, children, self.moves.line())
        return children


def _attach(parent: GameNode, siblings: list[ChildNode], line: _Line) -> None:
    """The nodes take over the line's lists, which are new."""
    starting_comments, entries = line
    for move, nags, comments, variations in entries:
        # This loop is most of the time of reading a tree, and calling the constructors would double it.
        child = object.__new__(ChildNode)
        child._parent, child._move, child._cached = parent, move, None
        child._starting_comments, child._comments = starting_comments, comments
        child.nags, child.variations = set(nags), []
        siblings.append(child)
        for variation in variations:
            if variation[1]:
                _attach(parent, siblings, variation)
            else:
                # A variation with no moves is only a comment.
                comments.extend(variation[0])
        parent, siblings, starting_comments = child, child.variations, []


def to_record(game: Game, max_depth: int) -> tuple[_Tags, _Line]:
    require_type(isinstance(game, Game), "a pgn.Game", game)
    return tag_list(game.headers), _line(game.comments, game.next(), max_depth)


def _line(comments: list[str], node: ChildNode | None, depth_left: int) -> _Line:
    if depth_left < 0:
        raise ValueError("the variations are nested too deeply")
    first_comments = last_comments = comment_list(comments)
    entries: list[_Entry] = []
    while node:
        # In PGN a comment before a move is a comment after the previous one.
        last_comments.extend(comment_list(node.starting_comments))
        alternatives = node.parent.variations[1:] if node is node.parent.next() else []
        last_comments = comment_list(node.comments)
        variations = [_line([], other, depth_left - 1) for other in alternatives]
        entries.append((node.move, sorted(node.nags), last_comments, variations))
        node = node.next()
    return first_comments, entries
