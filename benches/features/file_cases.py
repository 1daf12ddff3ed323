"""The rows that read or write PGN, FEN, books and diagrams."""

import io
import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import games
from case import CLI, PYTHON, UCI, WASM, Case, counted, line
from programs import Programs, call, process

import dilaram

# python-chess takes too long on more games than this.
FEW_GAMES = 100


def add_pgn_extract(it: Programs, case: Case, path: Path) -> None:
    if program := it.pgn_extract:
        case.peers["pgn-extract"] = CLI, lambda: process([program, "-r", "-s", "--quiet", path])


def read_pgn(it: Programs, count: int, style: str) -> Case:
    text = games.pgn(count, style)
    case, path = Case("Read PGN", f"{counted(count, 'game')}, {style}"), it.file(text, ".pgn")
    case.runs[CLI] = lambda: it.command("analyse --check", path, expected=f"Games: {count}.")
    case.runs[PYTHON] = lambda: call(
        lambda: sum(len(game.mainline_moves()) for game in dilaram.pgn.read_games(path))
    )
    if wasm := it.wasm:
        case.runs[WASM] = lambda: wasm.timed([("/api/pgn/list/chess", path)], f'"{count}. Player')
    add_pgn_extract(it, case, path)

    if count <= FEW_GAMES and (chess := it.chess):
        case.peers["python-chess"] = PYTHON, lambda: call(lambda: list(python_chess_games(chess, text)))
    return case


def python_chess_games(chess: Any, text: str) -> Iterator[Any]:
    file = io.StringIO(text)
    while game := chess.pgn.read_game(file):
        yield game


def count_nodes(node: Any) -> int:
    return 1 + sum(map(count_nodes, node.variations))


def walk_pgn(it: Programs, count: int) -> Case:
    """Reads the games, and visits every node."""
    case, text = Case("Walk PGN", f"{counted(count, 'game')}, variations"), games.pgn(count, "variations")
    path = it.file(text, ".pgn")
    case.runs[PYTHON] = lambda: call(lambda: sum(map(count_nodes, dilaram.pgn.read_games(path))))
    if chess := it.chess:
        theirs = partial(python_chess_games, chess, text)
        case.peers["python-chess"] = PYTHON, lambda: call(lambda: sum(map(count_nodes, theirs())))
    return case


def summarise(it: Programs, count: int) -> Case:
    case, path = Case("Summarise PGN", counted(count, "game")), it.file(games.pgn(count), ".pgn")
    case.runs[CLI] = lambda: it.command("match --summarise", path)
    add_pgn_extract(it, case, path)
    return case


def write_pgn(it: Programs, count: int) -> Case:
    case, path = Case("Write PGN", counted(count, "game")), it.file(games.pgn(count, "variations"), ".pgn")
    ours = list(dilaram.pgn.read_games(path))
    case.runs[PYTHON] = lambda: call(lambda: [str(game) for game in ours])
    if wasm := it.wasm:
        records = [json.loads(wasm.run([(f"/api/pgn/read/chess/{n}", path)])[1]) for n in range(count)]
        case.runs[WASM] = lambda: wasm.timed([("/api/pgn/write", record) for record in records], "[Event")
    if chess := it.chess:
        theirs = list(python_chess_games(chess, path.read_text()))
        case.peers["python-chess"] = PYTHON, lambda: call(lambda: [str(game) for game in theirs])
    return case


def read_fens(it: Programs, count: int) -> Case:
    case, fens = Case("Read FEN", counted(count, "position")), [g.last_fen for g in games.games(count)]
    add_uci_positions(it, case, [f"position fen {fen}" for fen in fens])
    case.runs[PYTHON] = lambda: call(lambda: [dilaram.Board("chess", fen) for fen in fens])
    if wasm := it.wasm:
        case.runs[WASM] = lambda: wasm.timed([("/api/begin", line("chess", fen)) for fen in fens])
    if chess := it.chess:
        case.peers["python-chess"] = PYTHON, lambda: call(lambda: [chess.Board(fen) for fen in fens])
    return case


def add_uci_positions(it: Programs, case: Case, commands: list[str]) -> None:
    exchange = [("\n".join([*commands, "isready"]), "readyok")]

    def in_uci() -> float:
        it.uci.reset("chess")
        return it.uci.timed(exchange)

    case.runs[UCI] = in_uci
    if stockfish := it.stockfish:
        case.peers["Stockfish"] = UCI, lambda: stockfish.timed(exchange)


def play_moves(it: Programs, count: int) -> Case:
    """UCI reads coordinates. The others read each move in SAN, and write it again."""
    case, played = Case("Play moves", counted(count, "game"), is_comparable=False), games.games(count)
    add_uci_positions(it, case, [f"position startpos moves {' '.join(map(str, g.moves))}" for g in played])

    def replay(start: Any) -> None:
        for game in played:
            board = start.copy()
            for san in game.sans:
                board.san_and_push(board.parse_san(san))

    case.runs[PYTHON] = lambda: call(lambda: replay(dilaram.Board("chess")))
    if wasm := it.wasm:
        case.runs[WASM] = lambda: wasm.timed([("/api/begin", line("chess", turns=g.sans)) for g in played])
    if count <= FEW_GAMES and (chess := it.chess):
        case.peers["python-chess"] = PYTHON, lambda: call(lambda: replay(chess.Board()))
    return case


def book_add(it: Programs, count: int) -> Case:
    case, path = Case("Book add", counted(count, "game")), it.file(games.pgn(count), ".pgn")
    case.runs[CLI] = lambda: it.command("book add", it.new_path(), path, expected=f"Added {count} ")
    if wasm := it.wasm:
        case.runs[WASM] = lambda: wasm.timed([("/api/explorer/chess/add/new/pgn/chess", path)])
    add_pgn_extract(it, case, path)
    return case


def book_show(it: Programs, count: int) -> Case:
    """Lists the moves of the starting position. The time includes opening the book."""
    case, book = Case("Book show", counted(count, "game")), it.new_path()
    it.command("book add", book, it.file(games.pgn(count), ".pgn"))
    first_move = games.game(0).sans[0]
    case.runs[CLI] = lambda: it.command("book show", book, expected=first_move)
    case.runs[PYTHON] = lambda: call(lambda: dilaram.Book(book).moves(dilaram.Board("chess")))
    if wasm := it.wasm:
        question = {"line": line("chess"), "book": "file", "games": 0}
        requests = [("/api/explorer/chess/add/file/book", book), ("/api/explorer/chess", question)]
        case.runs[WASM] = lambda: wasm.timed(requests, first_move)
    return case


def draw(it: Programs, count: int, suffix: str) -> Case:
    case = Case("Diagrams", f"{count:,} as {suffix.upper()}")
    boards = [dilaram.Board("chess", game.last_fen) for game in games.games(count)]
    path = it.file("".join(board.epd() + "\n" for board in boards), ".epd")
    case.runs[CLI] = lambda: it.command(f"diagram --format {suffix}", path, "-o", it.new_path())
    if suffix != "svg":
        return case
    case.runs[PYTHON] = lambda: call(lambda: [board.svg() for board in boards])
    if wasm := it.wasm:
        style = {"previews": [], "arrows": [], "rectangles": [], "flipped": False, "coordinates": True}
        requests = [style | {"line": line("chess", board.fen()), "marksLastTurn": False} for board in boards]
        case.runs[WASM] = lambda: wasm.timed([("/api/diagram", request) for request in requests], "<svg")
    if chess := it.chess:
        theirs = [chess.Board(board.fen()) for board in boards]
        case.peers["python-chess"] = PYTHON, lambda: call(lambda: list(map(chess.svg.board, theirs)))
    return case
