"""The `dilaram` command."""

import os
import signal
import sys

from ._native import run_command


def main() -> int:
    # Python's handler only sets a flag, which is not checked until the native command returns.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(sys.argv, os.path.abspath(sys.argv[0]))
