"""Pickles and copies a game as a flat list of nodes, since the default way recurses once for each move.

Stored pickles name this module and its last two functions, so these names must stay.
"""

from __future__ import annotations

from typing import Any, TypeAlias

from .._native import Move
from . import _nodes

_VERSION = 2
# Version 1 has one string for a node's comments, and version 2 a list.
_Comments: TypeAlias = str | list[str]
# The index of the node's parent, its move, its comments, its starting comments and its NAGs.
_FlatNode: TypeAlias = tuple[int, Move | None, _Comments, _Comments, set[int]]


def reduce_game(game: _nodes.Game) -> tuple[Any, ...]:
    nodes: list[_nodes.GameNode] = [game]
    flat: list[_FlatNode] = [(0, None, game.comments, [], game.nags)]
    for index, node in enumerate(nodes):
        nodes.extend(node.variations)
        flat.extend((index, it.move, it.comments, it.starting_comments, it.nags) for it in node.variations)
    return _unpickle, (_VERSION, game.headers, flat)


def reduce_child(child: _nodes.ChildNode) -> tuple[Any, ...]:
    game, path = child._path()
    if any(node not in node.parent.variations for node in path):
        raise ValueError("the node has been taken out of its game")
    return _descend, (game, [node.parent.variations.index(node) for node in path])


def _unpickle(version: int, headers: dict[str, str], flat: list[_FlatNode]) -> _nodes.Game:
    """The moves are not checked, so that a game opens as it was saved even if one is illegal."""
    if version > _VERSION:
        raise ValueError(f"the pickle has version {version}, which needs a later release")
    game = _nodes.Game()
    game.headers = dict(headers)
    nodes: list[_nodes.GameNode] = []
    for parent, move, comments, starting_comments, nags in flat:
        node: _nodes.GameNode = game
        if move is not None:
            node = _nodes.ChildNode(nodes[parent], move)
            node.starting_comments = starting_comments
            nodes[parent].variations.append(node)
        node.comments, node.nags = comments, set(nags)
        nodes.append(node)
    return game


def _descend(node: _nodes.GameNode, choices: list[int]) -> _nodes.GameNode:
    for choice in choices:
        node = node.variations[choice]
    return node
