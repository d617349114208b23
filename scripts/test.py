"""Set up what the tests need, and run them: python scripts/test.py [BUILD] [PYTEST ARGS]

They run on the compiled build, which is several times faster, wherever it can be made. BUILD is
--compiled or --pure, to have that one or fail.
"""

import os
import shutil
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from scripts.environments import compiled, editable, fastest, run
from scripts.processes import install_from_debian

# A file's tests stay together, and so do a folder's files, so that what they share is made once.
SIDE_BY_SIDE = [
    "--numprocesses=auto",
    "--maxprocesses=4",
    "--dist=loadfile",
    "--no-loadscope-reorder",
]


def get_browser() -> None:
    """Take Debian's Chromium where we may. Elsewhere the tests fetch Playwright's own."""
    if not (os.environ.get("TUSSLE_CHROMIUM") or shutil.which("chromium-headless-shell")):
        install_from_debian("chromium-headless-shell", "fonts-dejavu-core")


def main(arguments: list[str]) -> int:
    if "--pure" in arguments:
        python = editable(".venv-dev", "[dev]")
    elif "--compiled" in arguments:
        python = compiled(".venv-compiled", "[dev]")
    else:
        python = fastest(".venv-compiled", "[dev]")
    for_pytest = [each for each in arguments if each not in ("--pure", "--compiled")]
    get_browser()
    os.environ.setdefault("PYTHONHASHSEED", "1")  # sets keep one order, with no workers too
    return run(python, "-m", "pytest", *SIDE_BY_SIDE, *for_pytest)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
