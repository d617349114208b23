"""Whole fights: the compiled build, a turn's cost, workers, crowds and memory."""

import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from timeit import Timer

import psutil
import tomli_w

from benchmarks.measuring import Measurement, Sim, encounters, side_by_side, sim_command, spell
from tussle.files.scenarios import read_scenario

ROUNDS = 5
# Enough that the compiled build is timed for more than a moment.
FIGHTS = {"bar-brawl": 20_000, "three-guards": 3_000, "ogre-and-wolf": 100_000}
PRACTISED = {"three-guards"}  # practice is timed apart, and would warm the tactics
CROWDS = [Path("tavern"), Path("ford-ambush"), *encounters("goblin-ambush", "bear-and-wolves")]
WITH_CASTERS = encounters("delve-shaman")
NAIVE_ROLL = Timer("sum(random.randint(1, 6) for _ in range(3))", "import random")
ROLLS = 500_000


def builds() -> Iterator[Measurement]:
    for example, fights in FIGHTS.items():
        options = ["--ruling", "practice=false"] if example in PRACTISED else []
        pure, compiled = Sim(example, fights, *options, pure=True), Sim(example, fights, *options)
        slow, fast = side_by_side(ROUNDS, pure, compiled)
        yield Measurement(
            f"Turns a second, compiled over pure: {example}",
            slow / fast,
            f"{1 / fast:,.0f} and {1 / slow:,.0f}",
            least=12,
            fault=compiled.difference(pure),
        )


def turn() -> Iterator[Measurement]:
    """The cost of a turn from cold, which includes the time that tactics take to learn."""
    for example, fights, rounds, most in [
        (Path("bar-brawl"), 100_000, ROUNDS, 1.0),
        *[(each, 1_000, 3, 4.0) for each in CROWDS],
        *[(each, 20_000, 1, 2.0) for each in CROWDS],
        *[(each, 1_000, 3, 8.0) for each in WITH_CASTERS],
        *[(each, 20_000, 1, 4.0) for each in WITH_CASTERS],
    ]:
        cost, roll = side_by_side(
            rounds, Sim(example, fights), lambda: NAIVE_ROLL.timeit(ROLLS) / ROLLS
        )
        work = f"A turn of {example.stem} over a naive 3d6, in {fights:,} fights"
        yield Measurement(work, cost / roll, f"{spell(cost)} and {spell(roll)}", most=most)


def jobs() -> Iterator[Measurement]:
    """Two workers against one, including the time to start them."""
    one, two = Sim("bar-brawl", 500_000), Sim("bar-brawl", 500_000, jobs=2)
    alone, shared = side_by_side(9, one, two)
    yield Measurement(
        "Turns a second, two jobs over one",
        alone / shared,
        f"{1 / shared:,.0f} and {1 / alone:,.0f}",
        least=1.6,
        fault=two.difference(one),
    )


def crowd() -> Iterator[Measurement]:
    with tempfile.TemporaryDirectory() as folder:
        many, few = side_by_side(
            ROUNDS, Sim(_battle(Path(folder), 10), 300), Sim(_battle(Path(folder), 1), 3_000)
        )
    basis = f"{spell(many)} and {spell(few)}"
    yield Measurement("A turn with 80 fighters over one with 8", many / few, basis, most=2)


def _battle(folder: Path, copies: int) -> Path:
    """So many copies of the tavern's eight, mixed along two lines on open ground."""
    cast = read_scenario("tavern").written()["fighter"]
    fighters = []
    for side, (q, facing) in {"locals": (0, "e"), "strangers": (3, "w")}.items():
        line = [entry for entry in cast if entry["side"] == side] * copies
        for r, entry in enumerate(line):
            place = {"at": [q - r // 2, r], "facing": facing}
            fighters.append(entry | place | {"name": f"{entry['name']} {r}"})
    path = folder / f"battle-{len(fighters)}.toml"
    path.write_text(tomli_w.dumps({"ruleset": "close-combat", "fighter": fighters}), "utf-8")
    return path


def memory() -> Iterator[Measurement]:
    large, small = (_peak_bytes(sim_command("bar-brawl", n)) for n in (1_000_000, 100_000))
    basis = f"{large / 2**20:.1f} and {small / 2**20:.1f} MiB"
    yield Measurement("Peak memory, 1,000,000 fights over 100,000", large / small, basis, most=1.1)


def _peak_bytes(command: list[str]) -> int:
    """The sampled peak memory of a command or any child (Windows starts Python by a launcher)."""
    peak = 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, *(member.memory_info().rss for member in family))
        time.sleep(0.005)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return peak
