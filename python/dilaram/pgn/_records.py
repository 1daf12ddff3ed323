"""Converts between a tree of nodes and the nested tuples of `src/pgn.rs`, which calls these functions."""

from collections.abc import Iterable
from typing import TypeAlias

from .._native import Move
from ._checks import comment_list, require_type, standard_name, tag_list
from ._nodes import ChildNode, Game, GameNode

# A move, its NAGs, its comments, and the lines that could be played instead of it.
_Entry: TypeAlias = "tuple[Move, Iterable[int], list[str], list[_Line]]"
# The comments before the first move, and the moves.
_Line: TypeAlias = "tuple[list[str], list[_Entry]]"
_Tags: TypeAlias = list[tuple[str, str]]


def from_record(tags: _Tags, line: _Line) -> Game:
    headers: dict[str, str] = {}
    for name, value in tags:
        headers.setdefault(standard_name(name), value)
    game = Game(headers)
    game.comments, entries = line
    _attach(game, ([], entries))
    return game


def _attach(parent: GameNode, line: _Line) -> None:
    """Adds a line whose moves the reader has checked already."""
    starting_comments, entries = line
    for move, nags, comments, variations in entries:
        child = ChildNode(parent, move)
        child.starting_comments.extend(starting_comments)
        child.comments.extend(comments)
        child.nags.update(nags)
        parent.variations.append(child)
        for variation in variations:
            if variation[1]:
                _attach(parent, variation)
            else:
                # A variation with no moves is only a comment.
                child.comments.extend(variation[0])
        parent, starting_comments = child, []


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
