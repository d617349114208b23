"""Fit the tactics' judgements by self-play.

    python -m benchmarks.tuning [--rounds N] [--scenarios N] [--fights N] [NUMBER...]

Each round raises and lowers each number in turn. The changed judgement plays each side of each
generated fight against the unchanged one, with the same dice, and a change that clearly wins more
is kept. Copy the result into `tactics/weighing/judgement.py`.
"""

import argparse
from collections.abc import Iterator
from dataclasses import asdict, replace
from statistics import mean, stdev

from benchmarks.generated_fights import HELD_OUT, generated_fight
from tussle.close_combat.engine.tactics.weighing.judgement import USUAL, Judgement
from tussle.close_combat.ruleset import RULESET
from tussle.files.scenarios import check_scenario
from tussle.lab.engine.counting import tally_fights
from tussle.lab.engine.runner import FightRunner

STEP = 1.6
CLEARLY = 1.5  # standard errors
SIDES = ("red", "blue")
CHANCES = {"follow_through", "aim_under_fire"}
# Prudence is there because people value their skins, and depth is bought with time.
NOT_FITTED = {"prudence", "depth", "long_depth"}

Change = tuple[str, float]


def changes(judgement: Judgement, names: list[str]) -> Iterator[Change]:
    """Each number a step higher and a step lower. A chance steps in its odds."""
    for name, value in asdict(judgement).items():
        if name in names or not (names or name in NOT_FITTED):
            for step in (STEP, 1 / STEP):
                if isinstance(value, int):
                    yield name, value + (1 if step > 1 else -1)
                elif name in CHANCES:
                    yield name, round(value * step**2 / (value * step**2 + 1 - value), 2)
                else:
                    yield name, round(value * step, 2)


def leads(number: int, judgements: list[Judgement], seed: int, fights: int) -> list[float]:
    """Each side's share of the wins, in points. An undecided fight is a loss for both."""
    start = RULESET.set_up(check_scenario(generated_fight(number)))
    start.tactics.judgements.update(enumerate(judgements))
    wins = tally_fights(FightRunner(RULESET.game, start, {}, {}), seed, 0, fights, True).wins
    return [100 * wins[side] / fights for side in SIDES]


def one_round(
    usual: Judgement, names: list[str], numbers: range, seed: int, fights: int
) -> Judgement:
    gains: dict[Change, list[float]] = {change: [] for change in changes(usual, names)}
    for number in numbers:
        red, blue = leads(number, [usual, usual], seed, fights)
        for (name, value), found in gains.items():
            changed = replace(usual, **{name: value})
            found.append(leads(number, [changed, usual], seed, fights)[0] - red)
            found.append(leads(number, [usual, changed], seed, fights)[1] - blue)
    kept: dict[str, float] = {}
    for (name, value), found in sorted(gains.items(), key=lambda each: mean(each[1])):
        error = stdev(found) / len(found) ** 0.5
        print(f"{name:20}{value:6}{mean(found):+7.2f} points, give or take {error:.2f}", flush=True)
        if mean(found) > CLEARLY * error:
            kept[name] = value
    return replace(usual, **kept)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("names", nargs="*", metavar="NUMBER", help="fit only these")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--scenarios", type=int, default=22, help="fresh ones in each round")
    parser.add_argument("--fights", type=int, default=500, help="of each, for each change")
    options = parser.parse_args()
    judgement = USUAL
    for seed in range(options.rounds):
        numbers = range(HELD_OUT)[seed * options.scenarios :][: options.scenarios]
        judgement = one_round(judgement, options.names, numbers, seed, options.fights)
        print(judgement, flush=True)


if __name__ == "__main__":
    main()
