"""The practice before a small fight, timed apart from the fights that follow it."""

from collections.abc import Iterator
from time import process_time

import tussle
from benchmarks.generated_fights import HELD_OUT, MATCHES, generated_fight
from benchmarks.measuring import Measurement, spell
from tussle.files.scenarios import check_scenario
from tussle.lab.fights.practice import lessons_for
from tussle.table.table import Table

FIGHTS = 10_000  # about what `sim` runs, if the fight is even and no number is given


def practice() -> Iterator[Measurement]:
    """One generated fight of each kind."""
    times = sorted(map(_timed, range(HELD_OUT, HELD_OUT + len(MATCHES))))
    for which, (practised, fought) in (("median", times[len(times) // 2]), ("longest", times[-1])):
        work = f"The {which} practice over {FIGHTS:,} fights"
        yield Measurement(work, practised / fought, f"{spell(practised)} and {spell(fought)}")


def _timed(number: int) -> tuple[float, float]:
    scenario = check_scenario(generated_fight(number))
    began = process_time()
    lessons_for(scenario)
    practised = process_time()
    tussle.simulate(Table(scenario), FIGHTS, jobs=1)
    return practised - began, process_time() - practised
