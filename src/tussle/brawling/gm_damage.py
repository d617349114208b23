"""A spell, a trap or a fall: damage that goes through a hero's pools with no exchange."""

import re
from collections.abc import Mapping
from functools import partial

from tussle.brawling.editing import judge_afresh
from tussle.brawling.engine import events
from tussle.brawling.engine.brawl import Brawl
from tussle.brawling.engine.wounds import suffer
from tussle.core.gm_damage import Effect, GmDamage
from tussle.core.referee import Referee
from tussle.core.spelling import fold, lookup

_PAST_AGILITY = "past agility"


class BrawlingDamage(GmDamage[Brawl]):
    def choices(self, scene: Brawl) -> dict[str, list[str]]:
        return {"type": [""], "pools": ["", _PAST_AGILITY]}

    def refusal(self, scene: Brawl, fighter: int) -> str | None:
        name = scene.names[fighter]
        if not scene.lives(fighter):
            return f"{name} is dead. To bring him back: set {name} alive yes"
        if not scene.is_hero(fighter):
            return (
                f"{name} is a monster, and has no points to lose. To slay it: set {name} alive no"
            )
        return None

    def read(self, words: str) -> dict[str, str]:
        kind, *pools = re.split(r"\b(past \w+|\w* ?agility)\b", fold(words), maxsplit=1)
        how = {"pools": pools.pop(0)} if pools else {}
        return how | {"type": kind} if (kind := "".join([kind, *pools]).strip(" ,")) else how

    def effect(self, scene: Brawl, how: Mapping[str, str]) -> tuple[str, Effect[Brawl]]:
        pools = lookup(how["pools"], [_PAST_AGILITY], "option") if "pools" in how else ""
        unused = fold(how.get("type", ""))[:80]
        return f"{unused} {pools}".strip(), partial(_hurt, bool(pools), unused)

    def heal(self, ref: Referee, scene: Brawl, fighter: int, points: int) -> None:
        """Heal mortal wounds first, then endurance, then agility."""
        hero = scene.heroes[fighter]
        wounds = min(points, hero.mortal_wounds)
        endurance = min(points - wounds, hero.sheet.endurance - hero.endurance)
        agility = min(points - wounds - endurance, hero.sheet.agility - hero.agility)
        hero.mortal_wounds -= wounds
        hero.endurance += endurance
        hero.agility += agility
        if wounds:
            ref.report(events.HEALS_WOUNDS, hero.name, amount=wounds)
        for pool, regained in (("endurance", endurance), ("agility", agility)):
            if regained:
                ref.report(events.REGAINS, hero.name, thing=pool, amount=regained)
        if not wounds + endurance + agility:
            ref.report(events.HEALS_NOTHING, hero.name)

    def settle(self, ref: Referee, before: Brawl, scene: Brawl) -> None:
        judge_afresh(scene)


def _hurt(
    skips_agility: bool, unused: str, ref: Referee, brawl: Brawl, fighter: int, damage: int
) -> None:
    hero = brawl.heroes[fighter]
    if unused:
        ref.report(events.NO_TYPES, thing=unused)
    if not damage:
        ref.report(events.UNHARMED, hero.name)
    suffer(ref, brawl.rulings, hero, damage, skips_agility)
