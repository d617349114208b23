"""A brawl's changing state as plain data, with everyone known by name."""

from contextlib import suppress

from tussle.brawling.editing import judge_afresh, take_grip
from tussle.brawling.engine.brawl import NOBODY, Brawl
from tussle.core.errors import TussleError
from tussle.core.ruleset import Data


def published(brawl: Brawl, fighter: int) -> Data:
    if not brawl.is_hero(fighter):
        return {"alive": brawl.lives(fighter)}
    hero = brawl.heroes[fighter]
    return {
        "alive": hero.alive,
        "agility": hero.agility,
        "endurance": hero.endurance,
        "mortal_wounds": hero.mortal_wounds,
    }


def dump_fighter(brawl: Brawl, fighter: int) -> Data:
    state = published(brawl, fighter)
    if brawl.is_hero(fighter) and (hero := brawl.heroes[fighter]).regripped:
        state["grip"] = hero.sheet.build.grip
    return state


def dump(brawl: Brawl) -> Data:
    return {
        "fighters": {name: dump_fighter(brawl, at) for at, name in enumerate(brawl.names)},
        "actor": brawl.names[brawl.actor],
        "repeats": brawl.repeats,
        "has_killed": brawl.has_killed,
        "tested": [hero.name for hero in brawl.heroes if hero.tested],
        "dice_left": brawl.dice_left,
        "target": None if brawl.target == NOBODY else brawl.names[brawl.target],
        "calling": brawl.calling,
        "volunteered": [hero.name for hero in brawl.heroes if hero.volunteered],
    }


def restore(brawl: Brawl, state: Data) -> None:
    for fighter, name in enumerate(brawl.names):
        restore_fighter(brawl, fighter, state["fighters"].get(name, {}))

    if state["actor"] in brawl.names[len(brawl.heroes) :]:
        brawl.actor = brawl.names.index(state["actor"])
        brawl.repeats = state["repeats"]
        brawl.dice_left = min(state["dice_left"], max(0, len(brawl.monster().split_attacks) - 1))
        # Older saved fights lack this key and `tested`. In them, dice are left only after a kill.
        brawl.has_killed = brawl.dice_left > 0 and state.get("has_killed", True)
        brawl.calling = state["calling"] or state["target"] is not None
        for hero in brawl.heroes:
            hero.volunteered = hero.name in state["volunteered"]
            hero.tested = hero.name in state.get("tested", ())
            if hero.name == state["target"]:
                brawl.target, brawl.calling = hero.position, False
    elif brawl.survivors():
        brawl.actor = 0  # a hero, from whom the turn passes to the first living monster
    judge_afresh(brawl)


def restore_fighter(brawl: Brawl, fighter: int, saved: Data) -> None:
    brawl.set_alive(fighter, saved.get("alive", True))
    if not brawl.is_hero(fighter) or "agility" not in saved:
        return
    hero = brawl.heroes[fighter]
    hero.agility = min(saved["agility"], hero.sheet.agility)
    hero.endurance = min(saved["endurance"], hero.sheet.endurance)
    hero.mortal_wounds = saved["mortal_wounds"]
    if "grip" in saved:
        # If an edit has since given the hero a shield, he keeps the one-handed grip.
        with suppress(TussleError):
            take_grip(brawl, hero, saved["grip"])
