"""The verbs that strike: which attack each means, when it is legal, and closing in for it."""

from typing import Final, final

from tussle.close_combat.engine.grappling.evading import (
    evading_too_refusal,
    evasion_refusal,
    slip_past,
)
from tussle.close_combat.engine.mechanics.blows import hopeless
from tussle.close_combat.engine.mechanics.closing import (
    close_in,
    goes_in_close,
    reach_refusal,
    spot_to_strike,
    step_out,
)
from tussle.close_combat.engine.mechanics.contests import reckoner
from tussle.close_combat.engine.mechanics.damage import multiplier
from tussle.close_combat.engine.state.action import (
    ALL_OUT,
    EVADE,
    STEP_IN,
    STEP_OUT,
    TWICE,
    Action,
    Verb,
)
from tussle.close_combat.engine.state.body import SHIELD, TORSO, WEAPON
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Attack, Harm, Motion
from tussle.close_combat.engine.state.hands import holds_with_both_hands, weapon_for
from tussle.close_combat.engine.state.hexes import NOWHERE
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.striking.strikes import is_wild, strike, to_hit
from tussle.close_combat.engine.striking.unarmed import body_refusal
from tussle.close_combat.engine.striking.weapons import has_room, weapon_refusal
from tussle.core.errors import IllegalActionError
from tussle.core.referee import Referee


def attack_refusal(
    melee: Melee, me: Fighter, foe: Fighter, action: Action, attack: Attack
) -> str | None:
    """Why he cannot strike this way at all."""
    weapon = weapon_for(melee, me, attack)
    if weapon is None:
        return body_refusal(melee, me, attack)
    return weapon_refusal(melee, me, foe, action, weapon, attack)


class Strike(Verb):
    """A blow with the natural attack that has the verb's name."""

    group = "strikes"
    aim = "hits"
    takes: tuple[str, ...] = ("location",)
    manners: tuple[int, ...] = (ALL_OUT, TWICE, STEP_IN, STEP_OUT, EVADE)
    lacking = "{me} has not the body for that."

    def __init__(self, name: str, rule: str) -> None:
        self.name = name
        self.rule = rule

    def chosen(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> Attack | None:
        return me.sheet.natural.get(self.name)

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if holds_with_both_hands(melee, me):
            return "{me} is holding with both hands, and cannot strike. Release a hand first."
        if action.location is WEAPON or action.location is SHIELD:
            return "A weapon or a shield can be grabbed, but not struck at."
        attack = self.chosen(melee, me, foe, action)
        if attack is None:
            return self.lacking
        refusal = attack_refusal(melee, me, foe, action, attack)
        if refusal is not None:
            return refusal
        spot = spot_to_strike(melee, me, foe, action, attack.near, attack.far)
        refusal = reach_refusal(melee, me, action, spot)
        if refusal is not None:
            return refusal
        if action.has(EVADE) and (stuck := evading_too_refusal(melee, me, foe, action)):
            return stuck
        close = spot == foe.at
        if action.location is not TORSO and is_wild(melee, me, foe, close):
            return "That is a Wild Swing, which cannot be aimed. Leave the location out."
        return hopeless(to_hit(reckoner(melee), melee, me, foe, attack, action, close))

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        attack = self.chosen(melee, me, foe, action)
        if attack is None:
            raise IllegalActionError("That cannot be forced without a weapon or a limb to do it.")
        spot = spot_to_strike(melee, me, foe, action, attack.near, attack.far)
        if spot == NOWHERE:
            spot = me.at if attack.far and not goes_in_close(me, action) else foe.at
        close_in(ref, melee, me, foe, action, spot)
        hit = strike(ref, melee, me, foe, attack, action)
        if action.has(TWICE):
            hit = self._strike_again(ref, melee, me, foe, action) or hit
        if action.has(EVADE):
            if me.at == foe.at and me.active and evasion_refusal(melee, me, foe) is None:
                slip_past(ref, melee, me, foe)
        elif action.has(STEP_OUT) and melee.in_close_combat(me):
            step_out(ref, melee, me)
        return hit

    def _strike_again(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        """From where he now stands, if the first blow has left that possible."""
        melee.stepped = True
        once = action.copy()
        once.manner = 0
        steady = me.active and not me.stunned and not me.off_balance
        if not steady or not foe.active or self.refusal(melee, me, foe, once) is not None:
            ref.tell("{} gets no second blow.", me)
            return False
        attack = self.chosen(melee, me, foe, once)
        return attack is not None and strike(ref, melee, me, foe, attack, once)


def _answers_to(attack: Attack, word: str) -> bool:
    """A draw cut is a swing, and the tip a thrust; but a wrap shot must be asked for by name."""
    return word == attack.name or (word == attack.motion and not attack.wraps)


def _worth(me: Fighter, foe: Fighter, attack: Attack, action: Action) -> float:
    """Roughly the injury to expect, for picking an attack when the action names none."""
    base = attack.fixed or (me.sheet.swing if attack.motion is Motion.SWING else me.sheet.thrust)
    damage = base.average() + attack.add - foe.dr(action.location, attack.harm)
    if attack.harm is not Harm.CRUSHING:
        damage = max(damage, 1.0)
    return damage * multiplier(attack.harm, action.location)


@final
class AttackWith(Strike):
    """A blow with a weapon: the one that is named, or else the best."""

    aliases: tuple[str, ...] = ("strike", "hit")
    takes: tuple[str, ...] = ("location", "item", "mode")
    lacking = "{me} has no weapon in hand that can do that."

    def offers(self, melee: Melee, me: Fighter, foe: Fighter) -> list[Action]:
        actions: list[Action] = []
        for weapon in dict.fromkeys([each.type for each in me.wielded]):
            for name in dict.fromkeys([attack.name for attack in weapon.attacks]):
                action = Action(self, foe.index).using(weapon.name)
                action.mode = name
                actions.append(action)
        return actions or [Action(self, foe.index)]

    def chosen(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> Attack | None:
        """The best of the named attacks that he can make; failing that, the first of them."""
        first: Attack | None = None
        best: Attack | None = None
        most = -1e9
        for weapon in me.wielded:
            if action.item and action.item != weapon.name:
                continue
            for attack in weapon.type.attacks:
                if action.mode and not _answers_to(attack, action.mode):
                    continue
                first = first or attack
                worth = _worth(me, foe, attack, action)
                if attack.wraps:
                    worth += -0.1 if has_room(melee, me, foe) else 0.1
                if worth > most and attack_refusal(melee, me, foe, action, attack) is None:
                    best, most = attack, worth
        return best or first


ATTACK: Final = AttackWith("attack", "weapons")
PUNCH: Final = Strike("punch", "punch")
KICK: Final = Strike("kick", "kick")
KNEE: Final = Strike("knee", "dirty-attacks")
BITE: Final = Strike("bite", "dirty-attacks")
SCRATCH: Final = Strike("scratch", "dirty-attacks")
