"""Runs the programs that are timed. Every run returns its CPU seconds, and raises if the program fails."""

import importlib
import importlib.util
import json
import logging
import os
import resource
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path

Run = Callable[[], float]
Command = list[str | Path]

# No run needs a tenth of this.
MOST_SECONDS = 30
NODE_HOST = Path(__file__).resolve().parents[2] / "web/bench.js"


def process(command: Command, expected: str = "") -> float:
    """A whole process, whose output must contain `expected`."""
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        resource.prlimit(child.pid, resource.RLIMIT_CPU, (MOST_SECONDS,) * 2)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        text = output.read()
    if child.returncode or expected not in text:
        raise RuntimeError(f"{command} failed, or did not print {expected!r}:\n{text[-1000:]}")
    return usage.ru_utime + usage.ru_stime


def call(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


class Session:
    """A program that goes on running, and is spoken to in lines."""

    def __init__(self, command: Command) -> None:
        self.child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def close(self) -> None:
        self.child.communicate()

    def seconds(self) -> float:
        # Linux's name for the CPU clock of another process.
        return time.clock_gettime(~self.child.pid << 3 | 2)

    def ask(self, text: str, last: str = "") -> list[str]:
        """The answer, up to the first line that begins with `last`."""
        assert self.child.stdin
        assert self.child.stdout
        print(text, file=self.child.stdin, flush=True)
        lines = []
        for line in self.child.stdout:
            lines.append(line)
            if line.startswith(last):
                return lines
        raise RuntimeError(f"{self.child.args!r} ended after {text[:200]!r}")


class Uci(Session):
    def reset(self, variant: str, *options: str) -> None:
        settings = "".join(f"setoption name {it}\n" for it in (f"UCI_Variant value {variant}", *options))
        self.ask(f"uci\n{settings}ucinewgame\nisready", "readyok")

    def timed(self, exchanges: Iterable[tuple[str, str]], expected: str = "") -> float:
        """Sends each text and waits for its last line. The answers must have `expected` and no error."""
        started = self.seconds()
        self.answer = "".join(line for text, last in exchanges for line in self.ask(text, last))
        seconds = self.seconds() - started
        if expected not in self.answer or "illegal" in self.answer or "bad FEN" in self.answer:
            raise RuntimeError(f"{self.child.args!r} answered:\n{self.answer[-1000:]}")
        return seconds


def first_move(program: str) -> float:
    """Starts a UCI engine, and times it up to its first move."""
    engine = Uci([program])
    engine.ask("uci\nisready", "readyok")
    engine.ask("position startpos\ngo depth 1", "bestmove")
    seconds = engine.seconds()
    engine.close()
    return seconds


class Wasm(Session):
    """The site's modules in Node. A request is an address, and a body that is JSON or a file."""

    def __init__(self, site: Path) -> None:
        modules = list(site.glob("r*/engine.wasm.gzip"))
        if len(modules) != 1:
            raise SystemExit(f"error: {site} is not a folder that web/site wrote")
        self.release = modules[0].parent
        super().__init__(["node", NODE_HOST, self.release])

    def run(self, requests: Iterable[tuple[str, object]], module: str = "engine") -> tuple[float, str]:
        """The time of the requests, and the last reply."""
        jobs = [
            {"address": address, **({"file": str(body)} if isinstance(body, Path) else {"json": body})}
            for address, body in requests
        ]
        answer = json.loads(self.ask(json.dumps({"module": module, "jobs": jobs}))[0])
        return answer["seconds"], answer["reply"]

    def timed(
        self, requests: Iterable[tuple[str, object]], expected: str = "", module: str = "engine"
    ) -> float:
        seconds, reply = self.run(requests, module)
        if expected not in reply:
            raise RuntimeError(f"the module's reply lacks {expected!r}:\n{reply[:1000]}")
        return seconds

    def supply_network(self, variant: str) -> None:
        self.run([(f"/network/{variant}", self.release / "networks" / f"{variant}.nnue.gzip")])


def installed(name: str) -> str | None:
    """Debian keeps chess programs in a folder that is often not on the path."""
    return shutil.which(name) or shutil.which(name, path="/usr/games")


class Programs:
    """Those that are `None` are not at hand."""

    def __init__(
        self, dilaram: str, site: Path | None, popeye: str | None, folder: Path, stack: ExitStack
    ) -> None:
        # The user's own cache of endgame tables must be neither used nor changed.
        os.environ["XDG_CACHE_HOME"] = str(folder / "cache")
        logging.getLogger("dilaram").disabled = True
        self.dilaram, self.site, self.popeye, self.folder = dilaram, site, popeye, folder
        self.pgn_extract, self.stockfish_path = installed("pgn-extract"), installed("stockfish")
        self.uci = Uci([dilaram])
        self.stockfish = Uci([self.stockfish_path]) if self.stockfish_path else None
        self.wasm = Wasm(site) if site else None
        for session in filter(None, [self.uci, self.stockfish, self.wasm]):
            stack.callback(session.close)
        self.chess = None
        if importlib.util.find_spec("chess"):
            self.chess, *_ = map(importlib.import_module, ["chess", "chess.pgn", "chess.svg"])

    def missing(self) -> list[str]:
        optional = {
            "WebAssembly (see --site)": self.wasm,
            "Popeye (see --popeye)": self.popeye,
            "Stockfish": self.stockfish,
            "pgn-extract": self.pgn_extract,
            "python-chess": self.chess,
        }
        return [name for name, program in optional.items() if not program]

    def command(self, words: str, *more: str | Path, expected: str = "") -> float:
        return process([self.dilaram, *words.split(), *more], expected)

    def file(self, text: str, suffix: str) -> Path:
        path = self.new_path(suffix)
        path.write_text(text)
        return path

    def new_path(self, suffix: str = "") -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder), "new" + suffix)
