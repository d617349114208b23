"""Losing a weapon from the hand."""

from tussle.close_combat.engine.mechanics.falling import lose_balance
from tussle.close_combat.engine.state.body import BOTH_HANDS, MAIN_HAND, OFF_HAND, WEAPON
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Weapon
from tussle.close_combat.engine.state.holds import end_hold
from tussle.close_combat.engine.state.melee import Melee
from tussle.core.referee import Referee


def take_weapon(melee: Melee, fighter: Fighter, hand: int) -> Weapon | None:
    """Empty that hand, ending any grab on what it held."""
    weapon = fighter.weapon_in(hand)
    if hand == MAIN_HAND:
        fighter.main = None
    else:
        fighter.off = None
    other = fighter.main or fighter.off
    if other is None or not other.blows:
        fighter.unready = 0
    for hold in melee.holds:
        grabbed = hold.on is fighter and hold.location is WEAPON and hold.traps & hand
        if grabbed or (hold.by is fighter and hold.garrote):
            end_hold(melee, hold)
    return weapon


def drop_weapons(ref: Referee, melee: Melee, fighter: Fighter, hands: int) -> None:
    """Whatever these hands hold falls in his hex, unless it is tied on."""
    for hand in (MAIN_HAND, OFF_HAND):
        weapon = fighter.weapon_in(hand)
        if weapon is not None and not weapon.tied:
            if hands & (BOTH_HANDS if weapon.two_handed else hand):
                take_weapon(melee, fighter, hand)
                melee.lay_down(weapon, fighter.at)
                ref.tell("{} drops the {}.", fighter, weapon)


def fumble(ref: Referee, melee: Melee, fighter: Fighter, weapon: Weapon | None) -> None:
    """A weapon is dropped. With none to drop, he is off balance."""
    if weapon is None or weapon.tied:
        lose_balance(ref, fighter)
    else:
        drop_weapons(ref, melee, fighter, fighter.hands_on(weapon))
