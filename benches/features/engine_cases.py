"""The rows in which the engine, the solver or the endgame tables do the work."""

import json
import os
import re
import sys
from pathlib import Path
from typing import Any

import games
from case import CLI, PYTHON, UCI, WASM, Case, counted, line
from programs import Programs, Wasm, call, first_move, process

import dilaram

# The site's solver has this many megabytes, so the others get the same.
SOLVER_MEGABYTES = 32
# Python has no perft of its own, and a loop takes too long on more leaves than this.
FEW_LEAVES = 1_000_000


def search_request(variant: str, fen: str | None = None) -> dict[str, object]:
    return {"line": line(variant, fen), "goal": {"kind": "graph"}}


def start_up(it: Programs) -> Case:
    case = Case("Start-up", "first move")
    case.runs[CLI] = lambda: it.command("analyse --variant chess --depth 1 --threads 1")
    case.runs[UCI] = lambda: first_move(it.dilaram)
    script = "import dilaram; dilaram.Engine().play(dilaram.Board('chess'), depth=1)"
    case.runs[PYTHON] = lambda: process([sys.executable, "-c", script])

    def in_new_module(site: Path) -> float:
        wasm = Wasm(site)
        wasm.supply_network("chess")
        wasm.run([("/to-depth/1", search_request("chess"))])
        seconds = wasm.seconds()
        wasm.close()
        return seconds

    if site := it.site:
        case.runs[WASM] = lambda: in_new_module(site)
    if stockfish := it.stockfish_path:
        case.peers["Stockfish"] = UCI, lambda: first_move(stockfish)
    if it.chess:
        case.peers["python-chess"] = PYTHON, lambda: process([sys.executable, "-c", "import chess"])
    return case


def search(it: Programs, variant: str, depth: int) -> Case:
    case = Case("Search", f"{variant}, depth {depth}")
    case.runs[CLI] = lambda: it.command(f"analyse --variant {variant} --depth {depth} --threads 1")
    engine, board, nodes = dilaram.Engine(), dilaram.Board(variant), [0]

    def in_uci() -> float:
        it.uci.reset(variant)
        seconds = it.uci.timed([(f"position startpos\ngo depth {depth}", "bestmove")], f"depth {depth} ")
        nodes[0] = int(re.findall(r" nodes (\d+)", it.uci.answer)[-1])
        return seconds

    def in_python() -> float:
        engine.clear()
        return call(lambda: engine.play(board, depth=depth))

    case.runs |= {UCI: in_uci, PYTHON: in_python}
    if wasm := it.wasm:
        wasm.supply_network(variant)
        case.runs[WASM] = lambda: wasm.timed([(f"/to-depth/{depth}", search_request(variant))])
    if variant == "chess" and (stockfish := it.stockfish):

        def in_stockfish() -> float:
            stockfish.reset(variant)
            return stockfish.timed([(f"position startpos\ngo nodes {nodes[0]}", "bestmove")])

        case.peers["Stockfish"] = UCI, in_stockfish
    return case


def count_leaves(board: Any, depth: int) -> int:
    if depth == 1:
        return int(board.legal_moves.count())
    total = 0
    for move in list(board.legal_moves):
        board.push(move)
        total += count_leaves(board, depth - 1)
        board.pop()
    return total


def perft(it: Programs, depth: int, leaves: int) -> Case:
    case, total = Case("Perft", f"chess, depth {depth}"), f"Nodes searched: {leaves}"
    exchange = [(f"position startpos\ngo perft {depth}", "Nodes searched")]

    def in_uci() -> float:
        it.uci.reset("chess")
        return it.uci.timed(exchange, total)

    case.runs = {CLI: lambda: it.command(f"perft {depth} --variant chess", expected=total), UCI: in_uci}
    if wasm := it.wasm:
        case.runs[WASM] = lambda: wasm.timed([(f"/perft/{depth}?chess", None)], str(leaves), "solver")
    if stockfish := it.stockfish:
        case.peers["Stockfish"] = UCI, lambda: stockfish.timed(exchange, total)
    is_small = leaves < FEW_LEAVES
    if is_small:
        case.runs[PYTHON] = lambda: call(lambda: count_leaves(dilaram.Board("chess"), depth))
    if is_small and (chess := it.chess):
        case.peers["python-chess"] = PYTHON, lambda: call(lambda: count_leaves(chess.Board(), depth))
    return case


def annotate(it: Programs, count: int, nodes: int) -> Case:
    case = Case("Annotate", f"{counted(count, 'game')}, {nodes:,} nodes")
    path, engine = it.file(games.pgn(count), ".pgn"), dilaram.Engine()
    case.runs[CLI] = lambda: it.command(f"analyse --nodes {nodes} --threads 1 --no-tables", path)
    read = dilaram.pgn.read_games
    case.runs[PYTHON] = lambda: call(lambda: [str(engine.annotate(game, nodes=nodes)) for game in read(path)])
    return case


def solve(it: Programs, stipulation: str, pieces: str) -> Case:
    case = Case("Solve", f"chess, `{stipulation}`")
    options = f"--variant chess --threads 1 --hash {SOLVER_MEGABYTES} --json --stipulation {stipulation}"
    case.runs[CLI] = lambda: it.command(f"solve {options} --pieces", pieces, expected='"complete":true')
    case.runs[PYTHON] = lambda: call(
        lambda: dilaram.solve_problem(pieces, stipulation, variant="chess", hash=SOLVER_MEGABYTES)
    )
    if wasm := it.wasm:
        board = dilaram.Board("chess", pieces + " black to move" * stipulation.startswith("h"))
        question = {"kind": "solve", "epd": board.epd(stipulation=stipulation)}
        case.runs[WASM] = lambda: wasm.timed([("/api/prove", question)], '"verdict"', "solver")
    if popeye := it.popeye:
        # The normal mode takes minutes on the helpmate.
        mode = "intelligent" * stipulation.startswith("h")
        path = it.file(
            f"begin\npieces {pieces}\nstipulation {stipulation}\noption noboard {mode}\nend\n", ".inp"
        )
        case.peers["Popeye"] = CLI, lambda: process([popeye, "-maxmem", f"{SOLVER_MEGABYTES}M", path], "1.")
    return case


def build_tables(it: Programs, name: str, variant: str, pieces: str) -> Case:
    case, board = Case("Build tables", f"{variant}, {name}"), dilaram.Board(variant, pieces)
    case.runs[CLI] = lambda: it.command(
        f"tables build {name} --variant {variant} --threads 1 --dir", it.new_path()
    )

    def in_python() -> float:
        os.environ["XDG_CACHE_HOME"] = str(it.new_path())
        return call(lambda: dilaram.Tables().probe(board))

    def in_new_module(site: Path) -> float:
        wasm = Wasm(site)
        plan = json.loads(wasm.run([("/table/plan", search_request(variant, board.fen()))])[1])
        seconds = wasm.timed([(f"/build-slice/{name}", None) for name in plan["slices"]], module="solver")
        wasm.close()
        return seconds

    case.runs[PYTHON] = in_python
    if site := it.site:
        case.runs[WASM] = lambda: in_new_module(site)
    return case


def probe_tables(it: Programs, count: int) -> Case:
    """Only won positions are taken, because in the others a `go` also searches."""
    case, folder = Case("Probe tables", counted(count, "position")), it.folder / "tables"
    it.command("tables build KRvKN --threads 1 --dir", folder)
    tables = dilaram.Tables(folder)
    boards = (dilaram.Board("shatranj", fen) for fen in games.endings(4 * count + 10))
    won = [board for board in boards if (result := tables.probe(board)) and result.wdl == 1][:count]
    assert len(won) == count

    def in_uci() -> float:
        it.uci.reset("shatranj", f"TablePath value {folder}")
        seconds = it.uci.timed([(f"position fen {b.fen()}\ngo depth 1", "bestmove") for b in won], " mate ")
        it.uci.reset("shatranj", "TablePath value <empty>")
        return seconds

    if count == 1:
        case.runs[CLI] = lambda: it.command("tables probe --dir", folder, "--fen", won[0].fen())
    case.runs[UCI] = in_uci
    case.runs[PYTHON] = lambda: call(lambda: list(map(dilaram.Tables(folder).moves, won)))
    return case
