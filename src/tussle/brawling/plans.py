"""What a plan may say in a brawl: how a hero decides, and whom a monster attacks."""

from types import MappingProxyType

from tussle.brawling import words
from tussle.brawling.engine import brawl, options, targets
from tussle.brawling.engine.brawl import Brawl
from tussle.brawling.engine.game import AttackHero, MonsterAction
from tussle.core.errors import InvalidActionError
from tussle.core.planning import PlanCircumstance, Planning
from tussle.core.referee import YES_OR_NO

# The decisions that a plan can settle. Each is answered yes or no.
_PLANNED = (targets.VOLUNTEER, options.HEROISM, options.STRATEGY, options.TWO_WEAPONS, options.JOIN)


class BrawlingPlanning(Planning[Brawl, MonsterAction]):
    circumstances = (
        PlanCircumstance(brawl.HURT, "hurt", "unhurt"),
        PlanCircumstance(brawl.OUT_OF_AGILITY, "out of agility", "agility is left"),
        PlanCircumstance(brawl.REPEATING, "the monster has killed", "the monster has not killed"),
    )
    answers = MappingProxyType({decision.key: YES_OR_NO for decision in _PLANNED})

    def words(self, scene: Brawl, action: MonsterAction) -> str | None:
        return words.listing(scene, action).text if isinstance(action, AttackHero) else None

    def action(self, scene: Brawl, fighter: int, text: str) -> MonsterAction:
        if scene.is_hero(fighter):
            raise InvalidActionError(
                'A hero takes no turns, so a plan gives only decisions, such as "join: yes".'
            )
        action = words.parse(scene, text)
        if not isinstance(action, AttackHero):
            raise InvalidActionError("A monster's plan says only whom it attacks.")
        return action

    def fighters_in(self, action: MonsterAction) -> list[int]:
        return [action.hero] if isinstance(action, AttackHero) else []
