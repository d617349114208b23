"""Install Tussle into .venv if need be, and run it: python scripts/start.py [ARGUMENTS]

It runs at once, as pure Python. It is compiled in the background, for the starts that follow.
"""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from scripts.environments import Environment, wants_pure
from scripts.processes import say, start_in_background, wait_for

TABLE_OPENING = 5  # seconds that a table has to itself before the compiler starts


def start(environment: Environment, arguments: list[str]) -> int:
    # Bytecode for every library takes longer than all the rest, so that waits too.
    environment.install("", "--no-compile")
    news, should_compile = choose(environment)
    say(news)
    tussle = subprocess.Popen([environment.python, "-m", "tussle", *arguments])
    if should_compile:
        with suppress(subprocess.TimeoutExpired, KeyboardInterrupt):
            tussle.wait(TABLE_OPENING if is_table(arguments) else None)
        start_in_background([sys.executable, environment.root / "scripts" / "compile.py"])
    return wait_for(tussle)


def choose(environment: Environment) -> tuple[str, bool]:
    """Which build will run, in words, and whether to set the compiler going."""
    if environment.choose_build():
        return "Using the compiled build.", False
    if wants_pure():
        return "Using pure Python, as TUSSLE_PURE=1 asks.", False
    if environment.is_compiling():
        return "Using pure Python. The faster, compiled build is still being made.", False
    if cause := environment.recent_failure():
        return f"Using pure Python, as {cause}. For a faster lab, see docs/installing.md.", False
    return "Using pure Python for now. Tussle will try to compile itself in the background.", True


def is_table(arguments: list[str]) -> bool:
    """A table stays open and is mostly idle. Any other command wants every core, and then ends."""
    return not arguments or arguments[0].lower() in ("serve", "play") or arguments[0][:2] == "--"


if __name__ == "__main__":
    try:
        sys.exit(start(Environment(".venv"), sys.argv[1:]))
    except KeyboardInterrupt:
        say("\nStopped. Start again to carry on from here.")
        sys.exit(130)
