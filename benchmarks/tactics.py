"""Are the built-in tactics good enough for the lab's figures to mean something?

python benchmarks/tactics.py [--fights N] [--advised-fights N] [--rollouts N]

Each mirror match is fought from both seats, so that who moves first cancels out.
It exits 1 if a target is missed.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator

import tussle
from tussle.files.disk import example_names
from tussle.files.scenarios import check_scenario
from tussle.lab.custom_tactics import Advised
from tussle.lab.intervals import wilson
from tussle.table.table import Table

BODY = {"st": 12, "dx": 12, "iq": 10, "ht": 11, "weight": 170}
FIGHTERS = {
    "unarmed": {"skills": {"brawling": 13}},
    "armed": {"skills": {"shortsword": 13, "brawling": 12}, "wields": ["shortsword"]},
    "wrestling": {"skills": {"wrestling": 14}},
}
SEATS = ("First", "Second")

Line = tuple[str, int, int, float, float]  # what, a count, out of how many, and the target range


def mirror(fighter: dict[str, object], random: str = "") -> tussle.Fight:
    entries = [BODY | fighter | {"name": seat, "side": seat} for seat in SEATS]
    for entry in entries:
        if entry["name"] == random:
            entry["tactics"] = "random"
    return tussle.Fight(Table(check_scenario({"ruleset": "close-combat", "fighter": entries})))


def against(fighter: dict[str, object], rival: str | Advised, fights: int) -> tuple[int, int]:
    """The default tactics' wins, and the fights that were decided."""
    wins: Counter[bool] = Counter()
    for seed, seat in enumerate(SEATS):
        if rival == "random":
            found = tussle.simulate(mirror(fighter, random=seat), fights // 2, seed)
        else:
            found = tussle.simulate(mirror(fighter), fights // 2, seed, tactics={seat: rival})
        for side, count in found.wins.items():
            wins[side != seat] += count
    return wins[True], wins.total()


def measure(fights: int, advised_fights: int, rollouts: int) -> Iterator[Line]:
    for kind, fighter in FIGHTERS.items():
        yield f"{kind}: default against random", *against(fighter, "random", fights), 0.85, 1
    for kind, fighter in FIGHTERS.items():
        wins = tussle.simulate(mirror(fighter), fights).wins
        decided = sum(wins.values())
        slack = 1.5 / max(decided, 1) ** 0.5  # three standard errors
        yield f"{kind}: first of two alike", wins[SEATS[0]], decided, 0.5 - slack, 0.5 + slack
    for name in example_names():
        undecided = tussle.simulate(tussle.load(name), fights).undecided
        yield f"{name}: undecided", undecided, fights, 0, 0.02
    for kind, fighter in FIGHTERS.items() if advised_fights else ():
        record = against(fighter, Advised(rollouts), advised_fights)
        yield f"{kind}: default against advise", *record, 0.35, 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--fights", type=int, default=20_000)
    parser.add_argument("--advised-fights", type=int, default=400, help="0 leaves them out")
    parser.add_argument("--rollouts", type=int, default=4000, help="for each turn of advice")
    missed = False
    for what, count, total, low, high in measure(**vars(parser.parse_args())):
        total = max(total, 1)
        met = low <= count / total <= high
        missed |= not met
        interval = "{:.1%} to {:.1%}".format(*wilson(count, total))
        print(
            f"{what:38} {count / total:6.1%} of {total:>7,} ({interval:>16})"
            f"  target {low:.1%} to {high:.1%}  {'met' if met else 'MISSED'}",
            flush=True,
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
