"""Takes chance and haste out of Tussle, in this process.

The site's Python is sent this very text, so it imports only the standard library.
"""

import os
import random
import sys
from importlib.machinery import PathFinder

LEDGER = "TUSSLE_TEST_LEDGER"  # the variable that names the ledger's file
AGES = 600  # seconds; only a test that has gone wrong waits so long
# The limits after which Tussle gives up or does less. A test of one sets it for itself.
TIME_LIMITS = {
    "tussle.files.writing": "LOCK_SECONDS",
    "tussle.lab.advice": "OVERRUN",
    "tussle.lab.workers.batches": "SLOW_BATCH",
    "tussle.lab.workers.tasks": "GRACE",
    "tussle.web.adviser": "LONGEST",
    "tussle.web.offers": "ODDS_SECONDS",
    "tussle.web.open_fight": "WAIT_SECONDS",
}

_by_chance = os.urandom


class Ledger:
    """A file that all of a test's processes share: the test's name, and then a line for each draw.

    What is drawn depends on that name, on the place that draws, and on how often that place has
    drawn before. So two fights differ, and listing the saved fights changes no later fight's dice.
    """

    def __init__(self, path):
        self.path = path

    def read(self):
        with open(self.path, "rb") as file:  # noqa: PTH123 (pathlib is slow to import)
            return file.read()

    def write(self, content):
        with open(self.path, "wb") as file:  # noqa: PTH123
            file.write(content)

    def begin(self, name):
        self.write(f"{name!a}\n".encode())

    def draw(self, place, size):
        line = f"{place}\n".encode()
        with open(self.path, "ab", buffering=0) as file:  # noqa: PTH123
            file.write(line)
            end = file.tell()
        name, _, draws = self.read()[:end].partition(b"\n")
        return random.Random(b"%b %b %d" % (name, line, draws.count(line))).randbytes(size)


class _Patience:
    """An import hook that lengthens each of TIME_LIMITS as its module is loaded."""

    def find_spec(self, name, path, target=None):
        if name not in TIME_LIMITS or not (spec := PathFinder.find_spec(name, path)):
            return None
        load = spec.loader.exec_module

        def load_and_lengthen(module):
            load(module)
            _lengthen(module)

        spec.loader.exec_module = load_and_lengthen
        return spec


def tame(ledger):
    """From now on Tussle draws its seeds, ids and keys from the ledger, and is never in a hurry."""

    def urandom(size):
        frame = sys._getframe(1)
        while _package_of(frame) in ("random", "secrets"):
            frame = frame.f_back
        if _package_of(frame) != "tussle":
            return _by_chance(size)
        return ledger.draw(f"{frame.f_back.f_code.co_name} {frame.f_code.co_name}", size)

    os.urandom = random._urandom = urandom
    sys.meta_path.insert(0, _Patience())
    for name in TIME_LIMITS.keys() & sys.modules.keys():
        _lengthen(sys.modules[name])


def _package_of(frame):
    return frame.f_globals.get("__name__", "").partition(".")[0]


def _lengthen(module):
    limit = TIME_LIMITS[module.__name__]
    assert hasattr(module, limit), f"{module.__name__} has no {limit}. Correct TIME_LIMITS."
    setattr(module, limit, AGES)
