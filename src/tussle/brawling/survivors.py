"""Carrying a side on to the next brawl, as scenario entries or straight into its scene."""

from tussle.brawling.engine.brawl import Brawl
from tussle.brawling.saving import dump_fighter, restore_fighter
from tussle.brawling.schema import BrawlingScenario, HeroEntry
from tussle.core.ruleset import CarriedKeys
from tussle.core.scenario import Entry

CARRIED = CarriedKeys(
    condition=("agility_spent", "endurance_spent", "mortal_wounds"),
    place=("plan",),
    conduct=("tactics",),
    house_rules=("rulings", "dice", "prices"),
)


def survivor(scenario: BrawlingScenario, entry: Entry, brawl: Brawl, fighter: int) -> Entry | None:
    if not brawl.lives(fighter):
        return None
    if not brawl.is_hero(fighter):
        return entry
    hero = brawl.heroes[fighter]
    entry = entry.but(
        agility_spent=hero.sheet.agility - hero.agility or None,
        endurance_spent=hero.sheet.endurance - hero.endurance or None,
        mortal_wounds=hero.mortal_wounds or None,
    )
    return entry.but(grip=hero.sheet.build.grip) if hero.regripped else entry


def refitted(party: BrawlingScenario, entry: Entry) -> Entry:
    """The entry, with spent agility and endurance capped at what the hero now has."""
    if not isinstance(entry, HeroEntry):
        return entry
    return entry.but(
        agility_spent=min(entry.agility_spent, entry.pools["agility"]) or None,
        endurance_spent=min(entry.endurance_spent, entry.pools["endurance"]) or None,
    )


def carry(finished: Brawl, brawl: Brawl, side: str) -> None:
    for before, name in enumerate(finished.names):
        if finished.sides[before] == side:
            restore_fighter(brawl, brawl.names.index(name), dump_fighter(finished, before))
    brawl.advance()
    if brawl.ready:
        brawl.take_lull()
