"""What the benchmarks share: a row of the table, and ways to time things."""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from timeit import Timer
from typing import Any

HERE = Path(__file__).resolve().parent
_ENCOUNTERS = HERE.parent.parent / "shared" / "encounters"
SCENARIOS = HERE / "scenarios"
TUSSLE = (sys.executable, "-m", "tussle")

Trial = Callable[[], float]


@dataclass(frozen=True)
class Measurement:
    """A figure, its target, and what it was worked out from."""

    work: str
    figure: float
    basis: str
    least: float = 0
    most: float = float("inf")
    unit: str = "x"
    fault: str = ""  # how two results that should be equal differ

    @property
    def met(self) -> bool:
        return not self.fault and self.least <= self.figure <= self.most

    @property
    def target(self) -> str:
        if self.least:
            return f">= {self.least:g}{self.unit}"
        return f"<= {self.most:g}{self.unit}" if self.most < float("inf") else "none"


def side_by_side(rounds: int, first: Trial, second: Trial) -> tuple[float, float]:
    """The round with the median ratio. Within a round, a busy spell slows both trials alike."""
    results = [(first(), second()) for _ in range(rounds)]
    return sorted(results, key=lambda pair: pair[0] / pair[1])[rounds // 2]


def per_call(work: Callable[[], object]) -> Trial:
    """A trial that gives the seconds for one call, with the garbage collector on as in real use."""
    timer = Timer(work, "import gc; gc.enable()")
    calls, _ = timer.autorange()
    return lambda: timer.timeit(calls) / calls


def encounters(*names: str) -> list[Path]:
    """The paths of the named encounters that exist beside the checkout. None is bundled."""
    return [path for name in names if (path := _ENCOUNTERS / f"{name}.toml").exists()]


def sim_command(scenario: str | Path, fights: int, jobs: int = 1) -> list[str]:
    return [*TUSSLE, "sim", str(scenario), "-n", str(fights), "--jobs", str(jobs), "--json"]


class Sim:
    """A trial that runs `tussle sim` in a fresh process, and gives the seconds for one turn."""

    def __init__(
        self, scenario: str | Path, fights: int, *options: str, jobs: int = 1, pure: bool = False
    ):
        self._command = [*sim_command(scenario, fights, jobs), *options]
        self._pure = pure
        self.result: dict[str, Any] = {}

    def __call__(self) -> float:
        source = {"PYTHONPATH": str(HERE.parent / "src")} if self._pure else {}
        printed = subprocess.check_output(self._command, env=os.environ | source)
        self.result = json.loads(printed)
        if self.result.pop("compiled") == self._pure:
            wanted = "pure: remove the extensions from src/" if self._pure else "compiled"
            sys.exit(f"That build of Tussle should be {wanted}. Use: python benchmarks/run.py")
        return self.result.pop("elapsed") / self.result["turns"]

    def difference(self, other: "Sim") -> str:
        keys = [key for key, value in self.result.items() if other.result.get(key) != value]
        return f"the results differ in {', '.join(keys)}" if keys else ""


def spell(seconds: float) -> str:
    if seconds < 1e-3:
        return f"{seconds * 1e6:.3g} us"
    return f"{seconds * 1e3:.3g} ms" if seconds < 1 else f"{seconds:.3g} s"
