"""`python -m dilaram`, for when the `dilaram` command is not on the PATH."""

import site
import sys
import sysconfig
from pathlib import Path

from ._command import main


def _installed_command() -> Path:
    is_user_install = Path(__file__).is_relative_to(site.getusersitepackages())
    scheme = sysconfig.get_preferred_scheme("user" if is_user_install else "prefix")
    return Path(sysconfig.get_path("scripts", scheme), "dilaram")


if __name__ == "__main__":
    # A match starts its engines by running argv[0], and this file is not executable.
    sys.argv[0] = str(_installed_command())
    sys.exit(main())
