"""Compile the Tussle in .venv, as start.py does in the background: python scripts/compile.py"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from scripts.environments import Environment
from scripts.processes import say

if __name__ == "__main__":
    environment = Environment(".venv")
    try:
        environment.install()
        say("Writing the libraries' bytecode...")
        environment.write_bytecode()
        environment.compile()
    except KeyboardInterrupt:
        sys.exit(130)
    say("The compiled build is ready, and the next start will use it.")
