"""What the GM can set in a brawl."""

from dataclasses import replace

from tussle.brawling import limits
from tussle.brawling.engine.brawl import NOBODY, Brawl
from tussle.brawling.engine.fighters import Hero, HeroSheet
from tussle.brawling.schema import MAX_POINTS
from tussle.core.errors import TussleError
from tussle.core.referee import YES_OR_NO
from tussle.core.rulings import Switch
from tussle.core.spelling import lookup, whole_number
from tussle.core.views import EditableField

_ALIVE = Switch("alive", "", (True, False))


def fields(brawl: Brawl, fighter: int) -> list[EditableField]:
    alive = EditableField("alive", "yes" if brawl.lives(fighter) else "no", YES_OR_NO)
    if not brawl.is_hero(fighter):
        repeats = EditableField("repeats", str(brawl.repeats), hint="the heroes' bonus against it")
        return [alive, repeats] if fighter == brawl.actor and brawl.ready else [alive]
    hero = brawl.heroes[fighter]
    return [
        EditableField("agility", str(hero.agility), hint=f"points left, of {hero.sheet.agility}"),
        EditableField(
            "endurance", str(hero.endurance), hint=f"points left, of {hero.sheet.endurance}"
        ),
        EditableField("mortal_wounds", str(hero.mortal_wounds)),
        EditableField("grip", hero.sheet.build.grip, limits.GRIPS),
        alive,
    ]


def edit(brawl: Brawl, fighter: int, key: str, value: str) -> None:
    key = lookup(key, [field.key for field in fields(brawl, fighter)], "field")
    if key == "alive":
        brawl.set_alive(fighter, bool(_ALIVE.read(value)))
    elif key == "repeats":
        brawl.repeats = whole_number(key, value, most=MAX_POINTS)
    else:
        hero = brawl.heroes[fighter]
        if key == "agility":
            hero.agility = whole_number(key, value, most=hero.sheet.agility)
        elif key == "endurance":
            hero.endurance = whole_number(key, value, most=hero.sheet.endurance)
        elif key == "mortal_wounds":
            hero.mortal_wounds = whole_number(key, value, most=MAX_POINTS)
        else:
            take_grip(brawl, hero, lookup(value, limits.GRIPS, "grip"))
    judge_afresh(brawl)


def take_grip(brawl: Brawl, hero: Hero, grip: str) -> None:
    if grip == hero.sheet.build.grip:
        return
    build = replace(hero.sheet.build, two_handed=not hero.sheet.build.two_handed)
    if reason := limits.forbidden(build):
        raise TussleError(reason)
    hero.sheet = HeroSheet(build, hero.sheet.tactics, brawl.rulings)
    hero.regripped = not hero.regripped


def judge_afresh(brawl: Brawl) -> None:
    """After an edit, work out again whether the fight is over, and who acts."""
    brawl.ending, brawl.winner = "", None
    if brawl.target != NOBODY and not brawl.lives(brawl.target):
        brawl.seek_target()
    brawl.advance()
