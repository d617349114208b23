"""The garrote, which is both a weapon and a hold."""

from typing import Final, final

from tussle.close_combat.engine.grappling.grapples import OnHeldFoe
from tussle.close_combat.engine.grappling.neck import NO_NECK_TO_HURT
from tussle.close_combat.engine.mechanics.blows import (
    TO_HIT,
    add_aim,
    add_all_out,
    basic_damage,
    hopeless,
    inflict,
    roll_attack_damage,
)
from tussle.close_combat.engine.mechanics.contests import reckoner
from tussle.close_combat.engine.mechanics.defence.defender import Defender
from tussle.close_combat.engine.mechanics.dropping import fumble
from tussle.close_combat.engine.mechanics.gripping import take_hold
from tussle.close_combat.engine.mechanics.movement.closing import close_in, grip_refusal
from tussle.close_combat.engine.mechanics.reaching import INTANGIBLE, TOO_HIGH, is_too_high
from tussle.close_combat.engine.mechanics.rolls import FUMBLE, PERFECT, SUCCESS, success_roll
from tussle.close_combat.engine.mechanics.wounding.damage import can_touch
from tussle.close_combat.engine.state import events, layers
from tussle.close_combat.engine.state.action import ALL_OUT, Action
from tussle.close_combat.engine.state.body import NECK
from tussle.close_combat.engine.state.conditions import UNAWARE
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Harm, Kind, Weapon
from tussle.close_combat.engine.state.hands import grip_at_work_refusal
from tussle.close_combat.engine.state.hexes import Arc
from tussle.close_combat.engine.state.holds import hold_at, is_helpless, side_of
from tussle.close_combat.engine.state.melee import Hold, Melee
from tussle.close_combat.engine.striking.weapons import handling_refusal, weapon_skill
from tussle.core.errors import IllegalActionError
from tussle.core.referee import Referee
from tussle.core.scores import Score

GARROTING: Final = success_roll("to hit", "garrote", "attack")


def garrote_of(me: Fighter) -> Weapon | None:
    garrotes = [each for each in me.wielded if each.type.kind is Kind.GARROTE and each.type.attacks]
    return garrotes[0] if garrotes else None


def _noose(melee: Melee, me: Fighter, foe: Fighter) -> Hold | None:
    hold = hold_at(melee, me, foe, NECK)
    return hold if hold is not None and hold.garrote else None


@final
class Garrote(OnHeldFoe):
    """Once it is round the neck it cuts again each turn, with no further roll."""

    name = "garrote"
    aliases: tuple[str, ...] = ("garrotte",)
    group = "strikes"
    rule = "garrote"
    aim = "cuts"
    manners: tuple[int, ...] = (ALL_OUT,)

    def _to_hit(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action, weapon: Weapon
    ) -> Score:
        score = weapon_skill(ref, melee, GARROTING, me, weapon)
        score.add(melee.settings.stances[me.stance.index].attack, me.posture.name, "postures")
        add_aim(score, melee, foe, NECK)
        add_all_out(score, melee, me, action)
        return score

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        weapon = garrote_of(me)
        if weapon is None:
            return "{me} has no garrote in hand."
        if (noose := _noose(melee, me, foe)) is not None:
            if action.has(ALL_OUT):
                return "An All-Out Attack cannot be made in close combat."
            return grip_at_work_refusal(melee, noose)
        if foe.sheet.feels_as(NECK) is not NECK:
            return NO_NECK_TO_HURT
        if not can_touch(me, foe):
            return INTANGIBLE
        if is_too_high(melee, me, foe, NECK, 0):
            return TOO_HIGH
        if not foe.has(UNAWARE) and not is_helpless(melee, foe):
            return "A garrote needs a foe who is helpless or unsuspecting."
        if side_of(melee, me, foe) is Arc.FRONT:
            return "A garrote works only from behind or from the side."
        return (
            handling_refusal(melee, me, weapon)
            or grip_refusal(melee, me, foe, action)
            or hopeless(melee, self._to_hit(reckoner(melee), melee, me, foe, action, weapon))
        )

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        weapon = garrote_of(me)
        if weapon is None:
            raise IllegalActionError("That cannot be forced without a garrote in hand.")
        result = SUCCESS
        attack = weapon.type.attacks[0]
        hold = _noose(melee, me, foe)
        if hold is None:
            close_in(ref, melee, me, foe, foe.at)
            ref.report(events.LOOPS_GARROTE, me, foe)
            result = ref.roll(self._to_hit(ref, melee, me, foe, action, weapon), TO_HIT)
            if result < SUCCESS:
                ref.report(events.MISSES, me)
                if result == FUMBLE:
                    fumble(ref, melee, me, weapon)
                return False
            if result == SUCCESS and Defender(melee, foe, me, attack, NECK).defends(ref):
                return False
            hold = take_hold(ref, melee, me, foe, weapon.hands, NECK)
            hold.garrote = True
        ref.report(events.TIGHTENS_GARROTE, me, foe)
        if layers.dr(foe, NECK, Harm.CUTTING) >= 2:
            ref.report(events.NECK_PROTECTED, foe)
            return False
        hold.choke = True
        damage = roll_attack_damage(ref, basic_damage(ref, me, attack), attack, result == PERFECT)
        inflict(ref, melee, me, foe, attack, damage, NECK, critical=result > SUCCESS)
        return True


GARROTE: Final = Garrote()
