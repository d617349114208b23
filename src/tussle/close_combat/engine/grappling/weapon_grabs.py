"""Getting a grip on the foe's weapon, his weapon arm or his shield."""

from typing import Final, final

from tussle.close_combat.engine.grappling.foes_weapons import AtWeapon
from tussle.close_combat.engine.grappling.grapples import (
    get_to_grips,
    grab_refusal,
    grab_score,
    grabbing_hands,
    grapple,
    lays_hands,
    seize,
)
from tussle.close_combat.engine.mechanics.blows import NO_SUCH_PART, add_all_out
from tussle.close_combat.engine.mechanics.movement.leaving import is_held_fast
from tussle.close_combat.engine.mechanics.movement.relocating import walk
from tussle.close_combat.engine.mechanics.rolls import success_roll
from tussle.close_combat.engine.mechanics.wounding.blades import burn_hand, cut_hand
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.action import ALL_OUT, ONE_HAND, Action, Verb
from tussle.close_combat.engine.state.body import (
    ARM,
    BOTH_HANDS,
    LOCATIONS,
    OFF_ARM,
    OFF_HAND,
    SHIELD,
    WEAPON,
    Location,
    first_of,
)
from tussle.close_combat.engine.state.conditions import HAS_REACTED, REELING, UNAWARE
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Kind, Weapon
from tussle.close_combat.engine.state.hands import empty_hands
from tussle.close_combat.engine.state.hexes import Arc, bearing
from tussle.close_combat.engine.state.holds import grip_on, hold_at, hold_on_arm, side_of
from tussle.close_combat.engine.state.melee import Melee, Situation
from tussle.close_combat.engine.state.threat import as_seen
from tussle.core.referee import Referee, whether_to

GRABBING: Final = success_roll("to grab", "grab-weapon", "contest")
CATCH: Final = whether_to("catch", "grab at the pole-arm", "grab-pole-arm")
_HELD_ALREADY: Final = "{me} has hold of it already."


def is_large(weapon: Weapon) -> bool:
    kind = weapon.type.kind
    return kind is Kind.POLE or kind is Kind.LONG or kind is Kind.LONG_GUN


def _grab_weapon(
    ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action, weapon: Weapon
) -> bool:
    score = grab_score(ref, melee, GRABBING, me, foe)
    if is_large(weapon):
        score.add(2, "a long haft", "grab-pole-arm")
    else:
        score.add(-4, "a weapon")
    add_all_out(score, melee, me, action)
    if not lays_hands(ref, melee, score, me, foe, weapon.name):
        return False
    walk(ref, melee, me, foe.at, bearing(me.at, foe.at, me.facing))
    hold = seize(ref, melee, me, foe, grabbing_hands(melee, me, action), WEAPON, weapon.hands)
    if hold is not None:
        cut_hand(ref, melee, hold)
        burn_hand(ref, melee, hold)
    return hold is not None


def catch_pole_arm(ref: Referee, melee: Melee, me: Fighter, wielder: Fighter, pole: Weapon) -> None:
    """A free fighter may grab a pole-arm that reaches into his hex, and step to its wielder."""
    if not me.resists or me.has(REELING) or me.has(UNAWARE) or me.has(HAS_REACTED):
        return
    if melee.in_close_combat(me) or is_held_fast(melee, me) or not empty_hands(melee, me):
        return
    if not me.posture.upright or as_seen(me, side_of(melee, wielder, me)) is Arc.REAR:
        return
    if Situation(melee, me, wielder).agrees(ref, CATCH):
        me.gain(HAS_REACTED)
        _grab_weapon(ref, melee, me, wielder, Action(GRAB_WEAPON), pole)


class _Grab(AtWeapon):
    aim = "holds"
    manners: tuple[int, ...] = (ONE_HAND, ALL_OUT)
    strike = True
    extra = True
    grab = True


@final
class GrabWeapon(_Grab):
    name = "grab weapon"
    rule = "grab-weapon"

    def suits_the_holds(self, melee: Melee, me: Fighter, foe: Fighter, weapon: Weapon) -> bool:
        return grip_on(melee, me, foe, weapon) is None

    def objection(
        self, melee: Melee, me: Fighter, foe: Fighter, action: Action, weapon: Weapon
    ) -> str | None:
        if not self.suits_the_holds(melee, me, foe, weapon):
            return _HELD_ALREADY
        return grab_refusal(melee, me, foe, action)

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        weapon = self.meant(melee, me, foe, action)
        get_to_grips(ref, melee, me, foe)
        # the foe had a Wait, and threw or fumbled the weapon
        if foe.weapon_in(weapon.hands) is None:
            ref.report(events.TOO_LATE_FOR, me, foe, weapon)
            return False
        return _grab_weapon(ref, melee, me, foe, action, weapon)


@final
class GrabArm(_Grab):
    """Grapple the foe's weapon arm. An arm with no weapon can be grabbed if it is named."""

    name = "grab arm"
    aliases: tuple[str, ...] = ("grab weapon arm",)
    rule = "grab-arm"

    def suits_the_holds(self, melee: Melee, me: Fighter, foe: Fighter, weapon: Weapon) -> bool:
        return hold_on_arm(melee, me, foe, weapon.hands) is None

    def objection(
        self, melee: Melee, me: Fighter, foe: Fighter, action: Action, weapon: Weapon
    ) -> str | None:
        return grab_refusal(melee, me, foe, action)

    def _named_arm(self, action: Action) -> Location | None:
        part = LOCATIONS.get(action.item)
        return part if part is not None and part.limb & BOTH_HANDS else None

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        arm = self._named_arm(action)
        if arm is None:
            return super().refusal(melee, me, foe, action)
        return NO_SUCH_PART if foe.sheet.lacks(arm) else grab_refusal(melee, me, foe, action)

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        arm = self._named_arm(action)
        hand = first_of(self.meant(melee, me, foe, action).hands) if arm is None else arm.limb
        aimed = action.copy()
        aimed.location = arm or (OFF_ARM if hand == OFF_HAND else ARM)
        return grapple(ref, melee, me, foe, aimed, hand)


@final
class GrabShield(Verb):
    name = "grab shield"
    group = "grabs"
    rule = "grab-shield"
    aim = "holds"
    manners: tuple[int, ...] = (ONE_HAND, ALL_OUT)
    strike = True
    extra = True
    grab = True

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if not foe.shield:
            return "{foe} has no shield."
        if hold_at(melee, me, foe, SHIELD) is not None:
            return _HELD_ALREADY
        return grab_refusal(melee, me, foe, action)

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        get_to_grips(ref, melee, me, foe)
        score = grab_score(ref, melee, GRABBING, me, foe)
        size = foe.sheet.shield_bonus + melee.settings.grab_shield
        score.add(size, "the size of the foe's shield", "grab-shield", foe.name)
        add_all_out(score, melee, me, action)
        if not lays_hands(ref, melee, score, me, foe, "shield"):
            return False
        return seize(ref, melee, me, foe, grabbing_hands(melee, me, action), SHIELD) is not None


GRAB_WEAPON: Final = GrabWeapon()
GRAB_ARM: Final = GrabArm()
GRAB_SHIELD: Final = GrabShield()
