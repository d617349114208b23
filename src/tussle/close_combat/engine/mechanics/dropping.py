"""Losing a weapon from the hand."""

from tussle.close_combat.engine.mechanics.falling import lose_balance
from tussle.close_combat.engine.mechanics.gripping import end_hold
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.body import WEAPON
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Weapon
from tussle.close_combat.engine.state.melee import Melee
from tussle.core.happenings import Happening
from tussle.core.referee import Referee


def take_weapon(ref: Referee, melee: Melee, fighter: Fighter, weapon: Weapon) -> None:
    """Take a weapon out of the fighter's hand, ending any hold on it or with it."""
    fighter.wielded = tuple([each for each in fighter.wielded if each.hands != weapon.hands])
    fighter.lose_aim()
    for hold in melee.holds:
        grabbed = hold.on is fighter and hold.location is WEAPON
        if (grabbed and hold.traps & weapon.hands) or (hold.by is fighter and hold.garrote):
            end_hold(ref, melee, hold)


def drop_weapons(
    ref: Referee, melee: Melee, fighter: Fighter, hands: int, how: Happening = events.DROPS
) -> None:
    """Drop whatever these hands hold, unless it is tied on."""
    for weapon in fighter.wielded:
        if weapon.hands & hands and not weapon.type.tied:
            ref.report(how, fighter, thing=weapon)
            take_weapon(ref, melee, fighter, weapon)
            melee.lay_down(weapon, fighter.at)


def fumble(ref: Referee, melee: Melee, fighter: Fighter, weapon: Weapon | None) -> None:
    """The fighter drops his weapon or, with none to drop, loses his balance."""
    ref.report(events.FUMBLES, fighter)
    if weapon is None or weapon.type.tied:
        lose_balance(ref, fighter)
    else:
        drop_weapons(ref, melee, fighter, weapon.hands)
