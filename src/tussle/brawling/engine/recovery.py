"""After the fight: what rest gives back."""

from tussle.brawling.engine.brawl import HEROES, Brawl
from tussle.core.game import MINUTE, NIGHT
from tussle.core.referee import Referee


def recover(ref: Referee, brawl: Brawl, side: str, first_aid: bool, rest: int) -> None:
    """Agility returns in a quiet minute, and endurance overnight. Mortal wounds stay."""
    if side != HEROES:
        return
    if first_aid:
        ref.tell("Brawling has no rule for first aid, so it heals nothing.")
    for hero in brawl.heroes:
        if not hero.alive:
            continue
        if rest >= MINUTE and hero.agility < hero.sheet.agility:
            ref.tell("{0} regains {1} agility.", hero.name, hero.sheet.agility - hero.agility)
            hero.refill_agility()
        if rest >= NIGHT and hero.endurance < hero.sheet.endurance:
            ref.tell("{0} regains {1} endurance.", hero.name, hero.sheet.endurance - hero.endurance)
            hero.endurance = hero.sheet.endurance
