"""The feint, which opens the foe to the next attack."""

from typing import Final, final

from tussle.close_combat.engine.manoeuvres.idling import NOT_IN_CLOSE_COMBAT
from tussle.close_combat.engine.mechanics.contests import (
    better,
    nimble,
    or_technique,
    resisting,
    skilled,
    start_score,
)
from tussle.close_combat.engine.mechanics.movement.closing import (
    close_in,
    reach_refusal,
    spot_to_strike,
)
from tussle.close_combat.engine.mechanics.rolls import made, success_roll, success_words
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.action import Action, Verb
from tussle.close_combat.engine.state.conditions import UNAWARE
from tussle.close_combat.engine.state.fighter import NOBODY, Fighter, attacks_of
from tussle.close_combat.engine.state.gear import Attack
from tussle.close_combat.engine.state.hands import weapon_for
from tussle.close_combat.engine.state.hexes import NOWHERE, Arc, Hex
from tussle.close_combat.engine.state.holds import side_of
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.sheet import JUDO, SUMO, WRESTLING, Skill
from tussle.close_combat.engine.state.threat import as_seen
from tussle.close_combat.engine.striking.evaluating import add_evaluation
from tussle.close_combat.engine.striking.unarmed import STRIKING
from tussle.core.referee import Referee
from tussle.core.scores import Contest, Score

FEINTING_ROLL: Final = success_roll("in the feint", "feint", "contest", "feint")
_UNARMED: Final = STRIKING | JUDO | WRESTLING | SUMO


@final
class _FeintContest(Contest):
    """The feinter must succeed. The reading is his margin, less the foe's if that succeeded."""

    def of(self, total: int, score: int, their_total: int, their_score: int) -> int:
        if not made(total, score):
            return 0
        seen = max(0, their_score - their_total) if made(their_total, their_score) else 0
        return max(0, score - total - seen)

    def margin(self, total: int, score: int) -> str:
        return success_words(total, score)

    def words(self, total: int, score: int, their_total: int, their_score: int) -> str:
        opening = self.of(total, score, their_total, their_score)
        return f"[That will take {opening} off the defence.]" if opening else ""


FEINT_CONTEST: Final = _FeintContest()


def _attacks_to_feint(me: Fighter, item: str) -> list[Attack]:
    """The fighter's attacks that are not missiles: all, or those made with the item named."""
    return [
        attack
        for attack in attacks_of(me)
        if attack.missile is None and (not item or item == attack.source)
    ]


def _fighting_skill(ref: Referee, melee: Melee, me: Fighter, item: str = "") -> Score:
    """The skill with the item named, or else the best with bare hands or any weapon."""
    bare = nimble(ref, melee, FEINTING_ROLL, me, _UNARMED)
    best = None if item else bare
    for attack in _attacks_to_feint(me, item):
        score = bare
        if (weapon := weapon_for(melee, me, attack)) is not None:
            skill = me.sheet.weapon_skills[weapon.name]
            score = skilled(ref, melee, FEINTING_ROLL, me, skill, weapon.hands)
        elif attack.level is not None:
            score = skilled(ref, melee, FEINTING_ROLL, me, Skill(attack.name, attack.level, 0), 0)
        best = score if best is None else better(best, score)
    return bare if best is None else best


def feint_score(ref: Referee, melee: Melee, me: Fighter, item: str = "") -> Score:
    usual = _fighting_skill(ref, melee, me, item)
    return or_technique(ref, melee, FEINTING_ROLL, me, "feint", usual)


def wariness(ref: Referee, melee: Melee, foe: Fighter, me: Fighter) -> Score:
    """The foe's score against a feint: the best of weapon skill, Shield and DX."""
    score = _fighting_skill(ref, melee, foe)
    if foe.shield:
        score = better(score, start_score(ref, FEINTING_ROLL, foe, foe.sheet.block, "Shield"))
    return resisting(melee, score, foe, me)


def feint(ref: Referee, melee: Melee, me: Fighter, foe: Fighter, item: str = "") -> int:
    mine = add_evaluation(feint_score(ref, melee, me, item), me, foe)
    ref.report(events.FEINTS, me, foe)
    opening = ref.contest(mine, wariness(ref, melee, foe, me), FEINT_CONTEST)
    ref.report(events.FOOLED if opening else events.NOT_FOOLED, foe)
    return opening


def unseen_refusal(melee: Melee, me: Fighter, foe: Fighter) -> str | None:
    behind = as_seen(foe, side_of(melee, me, foe)) is Arc.REAR
    if behind or foe.has(UNAWARE) or not foe.resists:
        return "A feint cannot fool a foe who does not see it."
    return None


@final
class Feint(Verb):
    name = "feint"
    group = "strikes"
    rule = "feint"
    aim = "fools the foe"
    takes: tuple[str, ...] = ("item", "part")
    calm = True

    def _spot(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> Hex:
        reach = 1
        for attack in _attacks_to_feint(me, action.item):
            reach = max(reach, attack.far)
        return spot_to_strike(melee, me, foe, action, 1, reach)

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        spot = self._spot(melee, me, foe, action)
        if melee.in_close_combat(me) or spot == foe.at:
            return NOT_IN_CLOSE_COMBAT
        if action.item and not _attacks_to_feint(me, action.item):
            return "{me} has no such hand weapon in hand to feint with."
        return reach_refusal(melee, me, action, spot) or unseen_refusal(melee, me, foe)

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        spot = self._spot(melee, me, foe, action)
        close_in(ref, melee, me, foe, me.at if spot == NOWHERE else spot)
        me.feint = feint(ref, melee, me, foe, action.item)
        me.feint_on = foe.index if me.feint else NOBODY
        return me.feint > 0


FEINT: Final = Feint()
