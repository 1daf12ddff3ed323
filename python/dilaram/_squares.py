"""Squares are the numbers from 0 for a1 to 63 for h8."""

SQUARES = range(64)
FILE_NAMES = tuple("abcdefgh")
RANK_NAMES = tuple("12345678")
SQUARE_NAMES = tuple(file + rank for rank in RANK_NAMES for file in FILE_NAMES)

A1, B1, C1, D1, E1, F1, G1, H1 = range(8)
A2, B2, C2, D2, E2, F2, G2, H2 = range(8, 16)
A3, B3, C3, D3, E3, F3, G3, H3 = range(16, 24)
A4, B4, C4, D4, E4, F4, G4, H4 = range(24, 32)
A5, B5, C5, D5, E5, F5, G5, H5 = range(32, 40)
A6, B6, C6, D6, E6, F6, G6, H6 = range(40, 48)
A7, B7, C7, D7, E7, F7, G7, H7 = range(48, 56)
A8, B8, C8, D8, E8, F8, G8, H8 = range(56, 64)


def square(file_index: int, rank_index: int) -> int:
    """The square on a file and a rank, both counted from 0."""
    if file_index not in range(8) or rank_index not in range(8):
        raise ValueError(f"a file and a rank must be from 0 to 7, not {file_index} and {rank_index}")
    return 8 * rank_index + file_index


def parse_square(name: str) -> int:
    if name not in SQUARE_NAMES:
        raise ValueError(f"{name!r} is not the name of a square")
    return SQUARE_NAMES.index(name)


def square_name(square: int) -> str:
    return SQUARE_NAMES[_checked(square)]


def square_file(square: int) -> int:
    return _checked(square) % 8


def square_rank(square: int) -> int:
    return _checked(square) // 8


def square_mirror(square: int) -> int:
    """The same square as the other side sees it: the same file and the opposite rank."""
    return _checked(square) ^ A8


def square_distance(a: int, b: int) -> int:
    """The number of king moves between two squares."""
    return max(abs(square_file(a) - square_file(b)), abs(square_rank(a) - square_rank(b)))


def _checked(square: int) -> int:
    if square not in SQUARES:
        raise ValueError(f"a square must be from 0 to 63, not {square!r}")
    return square
