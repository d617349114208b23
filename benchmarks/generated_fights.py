"""Seeded fights of many kinds, for tuning the default tactics and for judging them.

    python -m benchmarks.generated_fights FOLDER [--first N] [--count N] [--crowds]

Fight n depends on n alone. The tuning uses fights below `HELD_OUT`, so a fair trial of the
tactics uses fights from that number up.
"""

import argparse
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

import tomli_w

HELD_OUT = 6000
Entry = dict[str, Any]
Kind = Callable[[Random, int], Entry]

HAND_WEAPONS = {
    "shortsword": "shortsword",
    "broadsword": "broadsword",
    "thrusting broadsword": "broadsword",
    "axe": "axe/mace",
    "mace": "axe/mace",
    "spear": "spear",
}
POLE_WEAPONS = {"two-handed spear": "spear", "quarterstaff": "staff", "halberd": "polearm"}
ARMOUR_LOADS = {"light leather": 15, "heavy leather": 25, "mail": 50, "plate": 80}


def person(dice: Random, least_st: int = 10) -> Entry:
    st = dice.randint(least_st, 14)
    weight = 14 * st + dice.randint(0, 30)
    return {"st": st, "dx": dice.randint(10, 14), "ht": dice.randint(10, 13), "weight": weight}


def armoured(dice: Random, entry: Entry, heaviest: int = 4) -> Entry:
    armour = dice.choice([*ARMOUR_LOADS][:heaviest])
    helmet = ["helmet"] * (ARMOUR_LOADS[armour] >= 50)
    return entry | {"wears": [armour, *helmet], "load": ARMOUR_LOADS[armour]}


def striker(dice: Random, level: int) -> Entry:
    return person(dice) | {"skills": {dice.choice(["brawling", "boxing", "karate"]): level}}


def grappler(dice: Random, level: int) -> Entry:
    return person(dice) | {"skills": {dice.choice(["wrestling", "judo"]): level + 1}}


def bruiser(dice: Random, level: int) -> Entry:
    skills = {dice.choice(["rugby", "brawling"]): level - 1}
    return person(dice) | {"st": dice.randint(14, 17), "weight": 250, "skills": skills}


def knifer(dice: Random, level: int) -> Entry:
    knife = dice.choice(["large knife", "small knife", "dagger"])
    return person(dice) | {"skills": {"knife": level, "brawling": level - 2}, "wields": [knife]}


def soldier(dice: Random, level: int) -> Entry:
    weapon = dice.choice([*HAND_WEAPONS])
    skills = {HAND_WEAPONS[weapon]: level, "shield": level - 1, "knife": level - 2}
    gear = {"wields": [weapon], "carries": ["large knife"], "skills": skills}
    shield = dice.choice([{}, {"shield": "small"}, {"shield": "medium"}])
    return armoured(dice, person(dice, 12) | gear | shield)


def pikeman(dice: Random, level: int) -> Entry:
    weapon = dice.choice([*POLE_WEAPONS])
    gear = {"wields": [weapon], "skills": {POLE_WEAPONS[weapon]: level, "wrestling": level - 2}}
    return armoured(dice, person(dice, 13) | gear, heaviest=3)


def archer(dice: Random, level: int) -> Entry:
    bow = dice.choice(["bow", "crossbow"])
    skills = {bow: level + 1, "shortsword": level - 1}
    gear = {"wields": [bow], "carries": ["shortsword"], "skills": skills}
    return armoured(dice, person(dice) | gear, heaviest=2)


def gunman(dice: Random, level: int) -> Entry:
    gear = dice.choice(
        [
            {"wields": ["pistol"]},
            {"wields": ["rifle"]},
            {"carries": ["pistol"]},
            {"wields": ["large knife"], "carries": ["pistol"]},
        ]
    )
    return person(dice) | gear | {"skills": {"guns": level, "knife": level - 1}}


def hound(dice: Random, level: int) -> Entry:
    fangs = {"name": "fangs", "attack": "1d-1 cut, reach C", "level": level, "holds": True}
    body = {"st": dice.randint(9, 12), "dx": 13, "iq": 4, "ht": 12, "weight": 110, "move": 9}
    return body | {"body": "quadruped", "dr": 1, "natural": [fangs]}


def great_beast(dice: Random, level: int) -> Entry:
    claws = {"name": "claws", "attack": "1d+1 cut, reach C-1", "level": level - 1}
    fangs = {"name": "fangs", "attack": "1d+1 cut, reach C", "level": level - 1, "holds": True}
    bear = {"body": "quadruped", "dr": 2, "weight": 500, "move": 7, "natural": [claws, fangs]}
    serpent = {"body": "serpent", "weight": 200, "move": 4, "dr": 1}
    st = dice.randint(16, 22)
    return {"st": st, "hp": st, "dx": 12, "iq": 4, "ht": 13} | dice.choice([bear, bear, serpent])


UNARMED = [striker, grappler, bruiser]
ARMED = [soldier, soldier, pikeman]
# Each has the kinds of the first side and of the second, how many the second has, and the yards.
MATCHES: list[tuple[list[Kind], list[Kind], int, int]] = [
    ([striker], [grappler], 1, 1),
    (ARMED, ARMED, 1, 4),
    ([knifer], UNARMED, 1, 2),
    ([archer], ARMED, 1, 20),
    ([gunman], [gunman], 1, 14),
    (ARMED, [great_beast], 1, 6),
    (ARMED, [hound], 3, 8),
    (UNARMED, UNARMED, 1, 3),
    (ARMED, [knifer, grappler, bruiser], 3, 5),
    ([gunman], [knifer, hound], 2, 12),
    (UNARMED, UNARMED, 2, 3),
]


def generated_fight(number: int, editions: tuple[str, ...] = ("third", "fourth")) -> Entry:
    """A scenario. One who is outnumbered is the more skilled."""
    dice = Random(number)
    first, second, count, yards = MATCHES[number % len(MATCHES)]
    level = dice.randint(12, 15)
    one = dice.choice(first)(dice, level + (count > 1) * 2 + dice.randint(-1, 1))
    other = dice.choice(second)(dice, level - (count > 1) + dice.randint(-1, 1))
    fighters = [
        {"name": "Red", "side": "red", "at": [0, 0]} | one,
        {"name": "Blue", "side": "blue", "at": [yards, 0], "count": count} | other,
    ]
    rulings = {"edition": editions[number % len(editions)]}
    return {"ruleset": "close-combat", "rulings": rulings, "fighter": fighters}


# Each has the kinds from which the first side is drawn and the second, and the yards between them.
CROWDS: list[tuple[list[Kind], list[Kind], int]] = [
    (UNARMED, UNARMED, 3),
    ([*ARMED, archer], [*ARMED, archer], 10),
    ([gunman], [gunman], 14),
    ([*ARMED, archer], [hound, hound, great_beast], 8),
    ([knifer, *UNARMED], [knifer, *UNARMED], 4),
    (ARMED, [knifer, *UNARMED, hound], 5),
]


def generated_crowd(number: int, editions: tuple[str, ...] = ("third", "fourth")) -> Entry:
    """A scenario of three unlike fighters against three to six, which is too many to practise."""
    dice = Random(number)
    first, second, yards = CROWDS[number % len(CROWDS)]
    fighters = [
        {"name": f"{side.title()} {letter}", "side": side, "at": [q - row, 2 * row]}
        | {"count": 2 if side == "blue" and first != second and dice.random() < 0.7 else 1}
        | dice.choice(kinds)(dice, dice.randint(12, 15))
        for side, kinds, q in (("red", first, 0), ("blue", second, yards))
        for row, letter in enumerate("ABC")
    ]
    rulings = {"edition": editions[number // len(CROWDS) % len(editions)]}
    return {"ruleset": "close-combat", "rulings": rulings, "fighter": fighters}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--first", type=int, default=HELD_OUT)
    parser.add_argument("--count", type=int, default=2 * len(MATCHES))
    parser.add_argument("--crowds", action="store_true", help="of six to nine fighters")
    options = parser.parse_args()
    generated = generated_crowd if options.crowds else generated_fight
    options.folder.mkdir(parents=True, exist_ok=True)
    for number in range(options.first, options.first + options.count):
        text = tomli_w.dumps(generated(number))
        (options.folder / f"fight-{number}.toml").write_text(text, "utf-8")


if __name__ == "__main__":
    main()
