"""Makes the benchmark's chess games and positions. They are random, but the same in every run."""

import random
import textwrap
from dataclasses import dataclass
from functools import cache

import dilaram

PLIES = range(40, 121)
# Real games share their openings, which matters to a book.
OPENING_PLIES, OPENING_CHOICES = 8, 3
VARIATION_EVERY, VARIATION_PLIES = 6, 6
RESULTS = ["1-0", "0-1", "1/2-1/2"]


@dataclass(frozen=True)
class Game:
    sans: list[str]
    moves: list[dilaram.Move]
    last_fen: str


def play(board: dilaram.Board, plies: int, rng: random.Random) -> Game:
    sans, moves = list[str](), list[dilaram.Move]()
    while len(moves) < plies and not board.is_game_over():
        legal = list(board.legal_moves)
        if board.ply() < OPENING_PLIES:
            move = rng.choice(legal[:OPENING_CHOICES])
        else:
            # The better of a few choices makes captures about as common as they are in real games.
            move = max(rng.choices(legal, k=3), key=board.is_capture)
        sans.append(board.san_and_push(move))
        moves.append(move)
    return Game(sans, moves, board.fen())


@cache
def game(number: int) -> Game:
    rng = random.Random(number)
    return play(dilaram.Board("chess"), rng.choice(PLIES), rng)


def games(count: int) -> list[Game]:
    return [game(number) for number in range(count)]


def label(ply: int, starts: bool) -> str:
    return f"{ply // 2 + 1}. " if ply % 2 == 0 else f"{ply // 2 + 1}... " * starts


def movetext(played: Game, style: str, rng: random.Random) -> str:
    words, board, starts = [], dilaram.Board("chess"), True
    for ply, (san, move) in enumerate(zip(played.sans, played.moves, strict=True)):
        words.append(label(ply, starts) + san)
        starts = style == "comments"
        if style == "comments":
            clock = f"0:{rng.randrange(60):02}:{rng.randrange(60):02}"
            words.append(f"{{ [%eval {rng.uniform(-3, 3):.2f}] [%clk {clock}] }}")
        elif style == "variations":
            if starts := rng.randrange(VARIATION_EVERY) == 0:
                line = enumerate(play(board.copy(stack=False), VARIATION_PLIES, rng).sans, ply)
                words[-1] += rng.choice(["?!", "?", "??"])
                words.append(f"({' '.join(label(at, at == ply) + it for at, it in line)} $14)")
            board.push(move)
    return " ".join(words)


@cache
def pgn(count: int, style: str = "bare") -> str:
    """The style is `bare`, `comments` (a clock and an evaluation after each move) or `variations`."""
    rng, texts = random.Random(0), []
    for number, played in enumerate(games(count)):
        result, (white, black) = rng.choice(RESULTS), rng.sample(range(20), 2)
        tags = {"Event": "Benchmark", "Site": "?", "Date": "2000.01.01", "Round": number + 1}
        tags |= {"White": f"Player {white}", "Black": f"Player {black}", "Result": result}
        if (outcome := dilaram.Board("chess", played.last_fen).result()) != "*":
            tags["Result"] = result = outcome
        moves = f"{movetext(played, style, rng)} {result}"
        # Servers that write clocks put a game's moves on one line.
        lines = [moves] if style == "comments" else textwrap.wrap(moves, 80, break_on_hyphens=False)
        texts += [*(f'[{name} "{value}"]' for name, value in tags.items()), "", *lines, ""]
    return "\n".join(texts)


def endings(count: int) -> list[str]:
    """Shatranj positions of rook against knight, in which the game is not over."""
    rng, fens = random.Random(0), list[str]()
    while len(fens) < count:
        king, rook, other_king, knight = rng.sample(dilaram.SQUARE_NAMES, 4)
        try:
            board = dilaram.Board("shatranj", f"white K{king} R{rook} black K{other_king} N{knight}")
        except ValueError:
            continue
        fens += [] if board.is_game_over() else [board.fen()]
    return fens
