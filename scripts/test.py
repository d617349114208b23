"""Set up what the tests need, and run them: python scripts/test.py [--compiled] [PYTEST ARGS]"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from scripts.environments import compiled, editable, run


def get_browser() -> None:
    """Take Debian's Chromium where we may. Elsewhere the tests fetch Playwright's own."""
    found = os.environ.get("TUSSLE_CHROMIUM") or shutil.which("chromium")
    may_install = hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get")
    if may_install and not found:
        quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        for command in (["update"], ["install", "--yes", "chromium", "fonts-dejavu-core"]):
            subprocess.call(["apt-get", "-qq", *command], env=quiet, stdout=subprocess.DEVNULL)


def main(arguments: list[str]) -> int:
    if "--compiled" in arguments:
        arguments.remove("--compiled")
        python = compiled(".venv-compiled", "[dev]")
    else:
        python = editable(".venv-dev", "[dev]")
    get_browser()
    return run(python, "-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", *arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
