"""Small fights for a party to go through."""

import tomllib
from pathlib import Path

import tussle
from tussle.files.toml import to_toml

ASHA = {"name": "Asha", "physique": 4, "armor": 3}
BRAM = {"name": "Bram", "physique": 5}
ROAD = {
    "ruleset": "brawling",
    "name": "The road",
    "hero": [ASHA, BRAM],
    "monster": [{"name": "Ogre", "attack": "2d8"}],
}
DEN = {"ruleset": "brawling", "name": "The den", "monster": [{"name": "Wolf", "attack": "d8"}]}


def written(scenario, name):
    Path(name).write_text(to_toml(scenario), "utf-8")
    return name


def read(name):
    return tomllib.loads(Path(name).read_text("utf-8"))


def after(scenario, *orders, save=None):
    """The fight once the GM has given these orders."""
    fight = tussle.load(written(scenario, "first.toml"))
    for order in orders:
        fight.overrule(order)
    if save:
        fight.save(save)
    return fight


def road(*orders, save=None):
    """Asha has lost all her agility and 3 endurance, and the ogre is dead."""
    wounds = ("set Asha agility 0", "set Asha endurance 1")
    return after(ROAD, *wounds, *orders, "set Ogre alive no", save=save)
