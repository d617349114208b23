"""Measure each target for time and memory side by side, and exit 1 if one is missed.

python -m benchmarks.timings [--only NAME]...

Run it from the checkout, in an environment that has the compiled build. The pure build is src/.
"""

import argparse
import platform
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import psutil

from benchmarks import dungeon, exactness, practice, simulation, waiting
from benchmarks.measuring import Measurement, Sim

BENCHMARKS = {
    "builds": simulation.builds,
    "turn": simulation.turn,
    "practice": practice.practice,
    "jobs": simulation.jobs,
    "odds": exactness.odds,
    "duel": exactness.solution,
    "crowd": simulation.crowd,
    "dungeon": dungeon.walled,
    "memory": simulation.memory,
    "start": waiting.start,
    "web": waiting.web,
}
LINE = "{:55} {:>9} {:>10}  {:6}  {}"


def machine() -> str:
    processor = platform.processor() or platform.machine()
    with suppress(OSError, StopIteration):
        lines = Path("/proc/cpuinfo").read_text("utf-8").splitlines()
        processor = next(line for line in lines if line.startswith("model name")).partition(": ")[2]
    return (
        f"{processor}, {psutil.cpu_count(logical=False)} cores, {psutil.cpu_count()} threads,"
        f" {psutil.virtual_memory().total / 2**30:.0f} GiB, {psutil.cpu_percent(1):.0f}% busy\n"
        f"{platform.system()}, Python {platform.python_version()}, icepool {version('icepool')}"
    )


def line(row: Measurement) -> str:
    verdict = "WRONG" if row.fault else "met" if row.met else "MISSED"
    figure = f"{row.figure:,.{2 if row.figure < 100 else 0}f}{row.unit}"
    return LINE.format(row.work, figure, row.target, verdict, row.fault or row.basis)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--only", action="append", choices=BENCHMARKS, help="may be repeated")
    names = parser.parse_args().only or BENCHMARKS
    Sim("bar-brawl", 1)()  # refuses a build that is not compiled
    print(machine(), LINE.format("Work", "Measured", "Target", "", "From"), sep="\n\n", flush=True)
    missed = False
    for name in names:
        for row in BENCHMARKS[name]():
            missed |= not row.met
            print(line(row), flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
