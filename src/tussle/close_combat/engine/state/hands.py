"""The one answer to "may this hand do that?". A hand does one thing at a time."""

from tussle.close_combat.engine.state.body import BOTH_HANDS, count_hands
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Attack, Weapon
from tussle.close_combat.engine.state.melee import Hold, Melee


def gripping_hands(melee: Melee, fighter: Fighter) -> int:
    hands = 0
    for hold in melee.holds:
        if hold.by is fighter:
            hands |= hold.hands
    return hands


def hands_on(melee: Melee, by: Fighter, on: Fighter) -> int:
    """The hands that he has on that foe, or on what the foe carries."""
    hands = 0
    for hold in melee.holds:
        if hold.by is by and hold.on is on:
            hands |= hold.hands
    return hands


def hands_holding(melee: Melee, by: Fighter, on: Fighter) -> int:
    """How many hands he has on that foe's body."""
    hands = 0
    for hold in melee.holds:
        if hold.by is by and hold.on is on and hold.grapples:
            hands |= hold.hands
    return count_hands(hands)


def usable_hands(melee: Melee, fighter: Fighter) -> int:
    """The hands that are sound, not gripping and not held, whatever they carry."""
    hands = fighter.sheet.hands & ~fighter.crippled
    if not fighter.company:
        return hands
    for hold in melee.holds:
        if hold.by is fighter:
            hands &= ~hold.hands
        elif hold.on is fighter:
            hands &= ~hold.traps
    return hands


def empty_hands(melee: Melee, fighter: Fighter) -> int:
    return usable_hands(melee, fighter) & ~fighter.full_hands()


def holds_with_both_hands(melee: Melee, fighter: Fighter) -> bool:
    return gripping_hands(melee, fighter) == BOTH_HANDS


def weapon_for(melee: Melee, fighter: Fighter, attack: Attack) -> Weapon | None:
    """The weapon in his hands that makes this attack: of a pair, one that he can use."""
    found: Weapon | None = None
    for weapon in fighter.wielded:
        if weapon.type is attack.weapon:
            if not weapon.unready and not weapon.hands & ~usable_hands(melee, fighter):
                return weapon
            found = found or weapon
    return found


def working_hands(melee: Melee, hold: Hold) -> int:
    """The hands of a hold that can squeeze or twist, because nobody holds them in turn."""
    hands = hold.hands
    for other in melee.holds:
        if other.on is hold.by:
            hands &= ~other.traps
    return hands


def is_occupied(hold: Hold) -> bool:
    """Its hands are at work on a neck or a joint, and can do nothing more."""
    return hold.choke or hold.lock or hold.garrote


def grip_at_work_refusal(melee: Melee, hold: Hold) -> str | None:
    if working_hands(melee, hold) != hold.hands:
        return "{me}'s arm is held, so he cannot work that grip. Break free first."
    return None
