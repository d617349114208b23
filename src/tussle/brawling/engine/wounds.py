"""Damage: agility points go first, then endurance points, and the rest are mortal wounds."""

from typing import Final

from tussle.brawling.engine.fighters import Hero, Rulings
from tussle.brawling.engine.ratings import CHALLENGE, NO_DICE
from tussle.core.referee import Referee
from tussle.core.scores import Roll

HEALTH: Final = Roll("health challenge", "damage", "health", NO_DICE)
WOUNDS: Final = Roll("mortal wounds", "damage", "wounds", NO_DICE)


def suffer(ref: Referee, rulings: Rulings, hero: Hero, damage: int, skips_agility: bool) -> None:
    if not skips_agility:
        dodged = min(damage, hero.agility)
        if dodged > 0:
            hero.agility -= dodged
            damage -= dodged
            ref.tell("{0} loses {1} agility.", hero.name, dodged)
    endured = min(damage, hero.endurance)
    if endured > 0:
        hero.endurance -= endured
        damage -= endured
        ref.tell("{0} loses {1} endurance.", hero.name, endured)
    if damage > 0:
        hero.mortal_wounds += damage
        ref.tell("{0} takes {1} mortal wound{2}.", hero.name, damage, "s" if damage > 1 else "")
        _challenge_health(ref, rulings, hero)


def _challenge_health(ref: Referee, rulings: Rulings, hero: Hero) -> None:
    """Challenge health against all his mortal wounds, unless no roll could save him."""
    health = hero.sheet.health.score(ref, HEALTH, hero.name)
    wounds = rulings.table.mortal_wounds(hero.mortal_wounds).score(ref, WOUNDS, hero.name)
    hopeless = health.dice.high + health.value < wounds.dice.low + wounds.value
    outcome = -1 if hopeless else ref.contest(health, wounds, CHALLENGE)
    if outcome < 0:
        hero.alive = False
        ref.tell("No roll can save {0}, who dies." if hopeless else "{0} dies.", hero.name)
    elif outcome > 0:
        hero.mortal_wounds -= 1
        ref.tell("{0} lives, and heals one mortal wound.", hero.name)
    else:
        ref.tell("{0} clings to life.", hero.name)
