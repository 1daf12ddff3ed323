"""Checks and normalises the tags, comments and glyphs that a program puts into a game."""

import operator
from collections.abc import Iterable, Mapping

DEFAULT_TAGS = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
    "Result": "*",
}
# These tags are given their usual letter case, so that programs can look them up.
_STANDARD_TAGS = {name.lower(): name for name in [*DEFAULT_TAGS, "Variant", "FEN"]}
_NAGS = range(256)


def require_type(is_right: bool, needed: str, given: object) -> None:
    if not is_right:
        raise TypeError(f"{needed} is needed, not {type(given).__name__}")


def standard_name(tag: str) -> str:
    return _STANDARD_TAGS.get(tag.lower(), tag)


def tag_list(headers: Mapping[str, str]) -> list[tuple[str, str]]:
    """If a standard tag is spelled in two ways, the later wins, since the earlier may be its default."""
    for name, value in headers.items():
        require_type(isinstance(name, str), "for a tag's name a str", name)
        require_type(isinstance(value, str), f"for the tag {name} a str", value)
    return list({standard_name(name): value for name, value in headers.items()}.items())


def comment_list(comments: str | Iterable[str]) -> list[str]:
    """One comment or several, as a new list without the empty ones."""
    listed = [comments] if isinstance(comments, str) else list(comments)
    for comment in listed:
        require_type(isinstance(comment, str), "for a comment a str", comment)
    return [comment for comment in listed if comment]


def nag_set(nags: Iterable[int]) -> set[int]:
    numbers = set(map(operator.index, nags))
    for number in numbers:
        if number not in _NAGS:
            raise ValueError(f"a NAG must be from {_NAGS[0]} to {_NAGS[-1]}, not {number}")
    return numbers
