"""Times Dilaram's main features through each interface and beside peers, and prints a Markdown table.

Run it on Linux, with a Python that has the package `dilaram`. Stockfish, pgn-extract and python-chess are
used if they are installed. docs/performance.md explains the table.
"""

import argparse
import math
import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import engine_cases as engine
import file_cases as files
from case import COLUMNS, Case
from programs import Programs

# Every run is repeated this often and its least time counts, unless its row has used up its seconds.
ROUNDS, ROW_SECONDS = 7, 5.0

LONG_MATE = "white Kc1 Qe5 Ra3g5 Be1 Sb1b5 Pa4b3d5g3 black Kh7 Qh1 Ra7h6 Be7 Sc5c8 Pa5b7d3f6"
# Each function makes a row from each tuple of arguments.
ROWS: dict[Callable[..., Case], list[tuple[object, ...]]] = {
    engine.start_up: [()],
    engine.search: [("shatranj", 8), ("shatranj", 24), ("chess", 19)],
    engine.perft: [(4, 197_281), (6, 119_060_324)],
    # The board lists at most 2,000 games.
    files.read_pgn: [
        (1, "bare"),
        (100, "comments"),
        (2000, "bare"),
        (2000, "comments"),
        (2000, "variations"),
    ],
    files.walk_pgn: [(100,)],
    files.summarise: [(10_000,)],
    files.write_pgn: [(50,)],
    files.read_fens: [(10,), (2000,)],
    files.play_moves: [(10,), (2000,)],
    engine.annotate: [(1, 100), (4, 5000)],
    engine.solve: [
        ("#2", "white Kc8 Ra1 Pb6 black Ka8 Bb8 Pa7b7"),
        ("#6", LONG_MATE),
        ("h#4", "white Kg2 Bh2 Sa1 black Kd5 Rd8 Bg6 Pc5"),
    ],
    engine.build_tables: [
        ("KRvK", "chess", "white Ka1 Rb2 black Kd5"),
        ("KRvKN", "shatranj", "white Ka1 Rb2 black Kd5 Nh8"),
    ],
    engine.probe_tables: [(1,), (1000,)],
    files.draw: [(1, "svg"), (500, "svg"), (20, "png")],
    files.book_add: [(100,), (10_000,)],
    files.book_show: [(100,), (10_000,)],
}


def measure(case: Case) -> dict[str, float]:
    """The runs take turns, so that a change in the machine's load affects them alike."""
    runs = case.runs | {name: run for name, (_, run) in case.peers.items()}
    least, spent = dict.fromkeys(runs, math.inf), 0.0
    for rounds in range(1, ROUNDS + 1):
        for name, run in runs.items():
            seconds = run()
            least[name], spent = min(least[name], seconds), spent + seconds
        if rounds > 1 and spent > ROW_SECONDS:
            break
    return least


def rounded(number: float) -> str:
    """Two significant digits, or all those before the point."""
    return f"{number:,.{max(0, 1 - math.floor(math.log10(number)))}f}"


def cells(case: Case, seconds: dict[str, float]) -> list[str]:
    times = {name: rounded(1000 * time) for name, time in seconds.items()}
    first, *others = (name for name in COLUMNS if name in case.runs)
    for name in others if case.is_comparable else []:
        times[name] += f" ({rounded(seconds[first] / seconds[name])}x)"
    peers = [
        f"{name} {times[name]} (**{rounded(seconds[name] / seconds[ours])}x**)"
        for name, (ours, _) in case.peers.items()
    ]
    return [case.feature, case.input, *(times.get(name, "") for name in COLUMNS), ", ".join(peers)]


def print_row(row: list[str]) -> None:
    print(f"| {' | '.join(row)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="benches/features", description=__doc__)
    parser.add_argument("dilaram", type=os.path.abspath, help="a release build of the command")
    parser.add_argument("--site", type=Path, metavar="FOLDER", help="what web/site wrote; needs Node")
    parser.add_argument("--popeye", type=os.path.abspath, metavar="PROGRAM")
    parser.add_argument("--only", nargs="+", choices=[make_case.__name__ for make_case in ROWS])
    args = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        programs = Programs(args.dilaram, args.site, args.popeye, folder, stack)
        for name in programs.missing():
            print(f"note: the table leaves out {name}", file=sys.stderr)
        print_row(["Feature", "Input", *COLUMNS, "Peers"])
        print_row(["---", "---", *["---:"] * len(COLUMNS), "---"])
        for make_case, inputs in ROWS.items():
            for arguments in inputs if not args.only or make_case.__name__ in args.only else []:
                case = make_case(programs, *arguments)
                print_row(cells(case, measure(case)))


if __name__ == "__main__":
    main()
