"""What a plan may say in close combat."""

from types import MappingProxyType

from tussle.close_combat.engine.manoeuvres.idling import FLEE, YIELD
from tussle.close_combat.engine.state import circumstances as when
from tussle.close_combat.engine.state.action import NO_DIRECTION, Action
from tussle.close_combat.engine.state.fighter import NOBODY
from tussle.close_combat.engine.state.hexes import NOWHERE
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.turns import ROLL_INITIATIVE
from tussle.close_combat.words.reading import parse_priority
from tussle.close_combat.words.writing import spell_untargeted
from tussle.core.planning import PlanCircumstance, Planning
from tussle.core.referee import YES_OR_NO

_YES_OR_NO = (
    "retreat",
    "follow",
    "resist",
    "free",
    "catch",
    "land",
    "brush",
    "trample",
    "hold",
    "renew",
)


class CloseCombatPlanning(Planning[Melee, Action]):
    circumstances = (
        PlanCircumstance(when.CLOSE, "in close combat", "not in close combat"),
        PlanCircumstance(when.NEAR, "the foe is within 2 yards", "the foe is beyond 2 yards"),
        PlanCircumstance(when.HURT, "hurt", "unhurt"),
        PlanCircumstance(when.BADLY_HURT, "badly hurt", "not badly hurt"),
        PlanCircumstance(when.DOWN, "down", "upright"),
        PlanCircumstance(when.FOE_DOWN, "the foe is down", "the foe is upright"),
        PlanCircumstance(when.FOE_STUNNED, "the foe is stunned", "the foe is not stunned"),
    )
    # Other decisions are left out, since their options change from turn to turn.
    answers = MappingProxyType(
        dict.fromkeys(_YES_OR_NO, YES_OR_NO)
        | {
            "defence": ("dodge", "parry", "block", "none"),
            "oppose": ("stop", "trip", "grab", "let"),
            "limb": ("target", "arm"),
            "twist": ("damage", "pain"),
            "bounce": ("back", "front"),
            "way": ("ahead", "here", "left", "right"),
        }
    )

    def words(self, scene: Melee, action: Action) -> str | None:
        """Plans never name a place or a helper, give up, or break an order to hold ground."""
        of_the_moment = action.to != NOWHERE or action.direction != NO_DIRECTION or action.helpers
        if of_the_moment or action.verb in (YIELD, FLEE, ROLL_INITIATIVE):
            return None
        if action.verb.moves and scene.fighters[scene.actor].sheet.orders.holds_ground:
            return None
        return spell_untargeted(scene, action)

    def action(self, scene: Melee, fighter: int, text: str) -> Action:
        return parse_priority(scene, scene.fighters[fighter], text)

    def fighters_in(self, action: Action) -> set[int]:
        return {action.target, action.second_target, *action.helpers} - {NOBODY}
